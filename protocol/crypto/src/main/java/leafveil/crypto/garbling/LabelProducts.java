package leafveil.crypto.garbling;

import leafveil.crypto.Mersenne61;

/**
 * Turns a wire's labels into additive shares, in {@link Mersenne61}, of its bit times a factor that only the garbler
 * knows, as SIMC does. The hash of the label of colour 0 is the evaluator's share as it stands, and one correction word
 * makes the hash of the other label its share for the other value.
 */
final class LabelProducts {
    private LabelProducts() {}

    /** Fills the corrections and the garbler's shares, given the zero labels and the hashes of both labels. */
    static void garble(
            long[] wire, long[] zeroHash, long[] oneHash, long[] factors, long[] corrections, long[] shares) {
        for (int lane = 0; lane < factors.length; lane++) {
            long swapped = LabelGates.colour(wire[2 * lane]);
            long shareIfZero = Mersenne61.subtract(0, Mersenne61.reduce(zeroHash[2 * lane], zeroHash[2 * lane + 1]));
            long shareIfOne =
                    Mersenne61.subtract(factors[lane], Mersenne61.reduce(oneHash[2 * lane], oneHash[2 * lane + 1]));
            long swap = swapped & (shareIfZero ^ shareIfOne);
            shares[lane] = shareIfZero ^ swap;
            corrections[lane] = Mersenne61.subtract(shareIfOne ^ swap, shares[lane]);
        }
    }

    /** Turns the corrections into the evaluator's shares, in place. */
    static void evaluate(long[] wire, long[] hashes, long[] corrections) {
        for (int lane = 0; lane < corrections.length; lane++) {
            corrections[lane] = Mersenne61.add(
                    Mersenne61.reduce(hashes[2 * lane], hashes[2 * lane + 1]),
                    LabelGates.colour(wire[2 * lane]) & Mersenne61.reduce(corrections[lane]));
        }
    }

    /** Turns one bit's factors into the next bit's, which is negative if it is a sign. */
    static void advance(long[] factors, boolean toSign) {
        for (int lane = 0; lane < factors.length; lane++) {
            long twice = Mersenne61.add(factors[lane], factors[lane]);
            factors[lane] = toSign ? Mersenne61.subtract(0, twice) : twice;
        }
    }
}
