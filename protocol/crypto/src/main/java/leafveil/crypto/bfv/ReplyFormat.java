package leafveil.crypto.bfv;

import static leafveil.crypto.bfv.BfvParameters.DEGREE;

import leafveil.crypto.Bits;
import leafveil.crypto.ring.NoiseSampler;

/**
 * The flooding and modulus-switching widths of a reply modulo 2^{@code messageBits}. Of the noise that decryption can
 * bear, the flood takes a quarter, rounding c0 an eighth, and rounding c1 just over a half, all in the worst case.
 */
public record ReplyFormat(int messageBits) {
    public ReplyFormat {
        if (messageBits < 1 || messageBits > Integer.SIZE) {
            throw new IllegalArgumentException("a message has 1 to 32 bits");
        }
    }

    /** The flood is uniform over this many bits, around zero. */
    int floodBits() {
        return BfvParameters.MODULUS.bitLength() - messageBits - 2;
    }

    int c0Bits() {
        return messageBits + 3;
    }

    int c1Bits() {
        return messageBits + 13;
    }

    public int bytes(int coefficients) {
        return Bits.packedBytes(DEGREE, c1Bits()) + Bits.packedBytes(coefficients, c0Bits());
    }

    /**
     * A bound on the statistical distance between one sanitised coefficient and one that is independent of the
     * plaintexts.
     *
     * @param factorSum bounds the sum of the magnitudes of all coefficients of all plaintexts behind the reply
     * @param factorMax bounds each of those magnitudes
     */
    public double leakage(double factorSum, double factorMax) {
        double fromErrors = NoiseSampler.DEVIATION * Math.sqrt(factorSum * factorMax);
        double fromEncoding = (factorSum + 1) / 2;
        double fromRerandomising = NoiseSampler.DEVIATION * Math.sqrt(2.0 * DEGREE);
        return Math.scalb(fromErrors + fromEncoding + fromRerandomising, -floodBits());
    }
}
