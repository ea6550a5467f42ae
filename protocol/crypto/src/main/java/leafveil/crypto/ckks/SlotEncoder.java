package leafveil.crypto.ckks;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.ring.Ntt;

/**
 * The encoding of n real numbers as a polynomial of 2n coefficients: slot j is its value at the 4n-th root of unity to
 * the power 3^j, as in SEAL. The first coefficient is the mean of the slots.
 */
final class SlotEncoder {
    private static final int DEGREE = CkksParameters.DEGREE;

    private static final int GENERATOR = 3;

    /** The Galois automorphism that rotates by one slot, as a permutation of the evaluations. */
    static final int[] ROTATION = IntStream.range(0, DEGREE)
            .map(place -> Ntt.reversed(GENERATOR * (2 * Ntt.reversed(place, DEGREE) + 1) % (2 * DEGREE) / 2, DEGREE))
            .toArray();

    private final double[][] cosines;

    SlotEncoder(int count) {
        cosines = new double[count][2 * count];
        for (int slot = 0, power = 1; slot < count; slot++, power = power * GENERATOR % (4 * count)) {
            for (int k = 0; k < 2 * count; k++) {
                cosines[slot][k] = StrictMath.cos(Math.PI * k * power / (2 * count));
            }
        }
    }

    int count() {
        return cosines.length;
    }

    double[] encode(double[] values, double scale) {
        double[] coefficients = new double[2 * count()];
        for (int slot = 0; slot < count(); slot++) {
            for (int k = 0; k < coefficients.length; k++) {
                coefficients[k] += values[slot] * cosines[slot][k];
            }
        }
        Arrays.setAll(coefficients, k -> Math.rint(coefficients[k] * scale / count()));
        return coefficients;
    }

    double[] decode(List<BigInteger> coefficients, double scale) {
        return Arrays.stream(cosines)
                .mapToDouble(row -> IntStream.range(0, row.length)
                                .mapToDouble(k -> row[k] * coefficients.get(k).doubleValue())
                                .sum()
                        / scale)
                .toArray();
    }
}
