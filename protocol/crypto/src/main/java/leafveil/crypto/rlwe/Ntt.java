package leafveil.crypto.rlwe;

import static leafveil.crypto.rlwe.Ring.DEGREE;

import java.math.BigInteger;

/**
 * The negacyclic number-theoretic transform of 4,096 coefficients, modulo one prime.
 *
 * <p>The twelve levels run as three passes of four. A pass sees the coefficients as 16 rows, so each butterfly joins two
 * whole rows, in a loop that the compiler vectorises. Between passes, the index turns by four bits.
 */
final class Ntt {
    private static final int PASSES = 3;
    private static final int ROW_BITS = 4;
    private static final int INDEX_BITS = PASSES * ROW_BITS;
    private static final int ROWS = 1 << ROW_BITS;
    private static final int COLUMNS = DEGREE / ROWS;
    private static final ThreadLocal<double[][]> SCRATCH = ThreadLocal.withInitial(() -> new double[ROWS][COLUMNS]);

    private final Prime prime;
    private final double inverseDegree;
    /** By pass, butterfly group and column. */
    private final double[][][] twiddles;

    private final double[][][] inverseTwiddles;

    Ntt(Prime prime) {
        this.prime = prime;
        inverseDegree = prime.inverse(BigInteger.valueOf(DEGREE));
        BigInteger root = primitiveRoot(prime.big());
        twiddles = twiddles(prime.residue(root));
        inverseTwiddles = twiddles(prime.inverse(root));
    }

    /** From coefficients under 2^40 to evaluations, in place. */
    void forward(double[] values) {
        double[][] rows = SCRATCH.get();
        for (int pass = 0; pass < PASSES; pass++) {
            for (int row = 0; row < ROWS; row++) {
                System.arraycopy(values, row * COLUMNS, rows[row], 0, COLUMNS);
            }
            for (int gap = ROWS / 2; gap > 0; gap /= 2) {
                for (int row = 0; row < ROWS; row++) {
                    if ((row & gap) == 0) {
                        butterflies(rows[row], rows[row + gap], twiddles[pass][group(row, gap)]);
                    }
                }
            }
            for (int row = 0; row < ROWS; row += 4) {
                interleave(rows, row, values);
            }
        }
        prime.scale(values, 1);
    }

    /** From evaluations under 2^50 to coefficients, in place. These are left unreduced, under 2^49. */
    void inverse(double[] values) {
        prime.scale(values, inverseDegree);
        double[][] rows = SCRATCH.get();
        for (int pass = PASSES - 1; pass >= 0; pass--) {
            for (int row = 0; row < ROWS; row += 4) {
                deinterleave(values, rows, row);
            }
            for (int gap = 1; gap < ROWS; gap *= 2) {
                for (int row = 0; row < ROWS; row++) {
                    if ((row & gap) == 0) {
                        inverseButterflies(rows[row], rows[row + gap], inverseTwiddles[pass][group(row, gap)]);
                    }
                }
            }
            for (int row = 0; row < ROWS; row++) {
                System.arraycopy(rows[row], 0, values, row * COLUMNS, COLUMNS);
            }
        }
    }

    private void butterflies(double[] upper, double[] lower, double[] twiddle) {
        double p = prime.modulus;
        double r = prime.reciprocal;
        for (int i = 0; i < COLUMNS; i++) {
            double a = upper[i];
            double b = Prime.multiply(lower[i], twiddle[i], p, r);
            upper[i] = a + b;
            lower[i] = a - b;
        }
    }

    private void inverseButterflies(double[] upper, double[] lower, double[] twiddle) {
        double p = prime.modulus;
        double r = prime.reciprocal;
        for (int i = 0; i < COLUMNS; i++) {
            double a = upper[i];
            double b = lower[i];
            double difference = Prime.multiply(a - b, twiddle[i], p, r);
            upper[i] = a + b;
            lower[i] = difference;
        }
    }

    /** Four rows at a time, which spares three of four trips through the values. */
    private static void interleave(double[][] rows, int first, double[] values) {
        double[] a = rows[first];
        double[] b = rows[first + 1];
        double[] c = rows[first + 2];
        double[] d = rows[first + 3];
        for (int i = 0; i < COLUMNS; i++) {
            int at = i * ROWS + first;
            values[at] = a[i];
            values[at + 1] = b[i];
            values[at + 2] = c[i];
            values[at + 3] = d[i];
        }
    }

    private static void deinterleave(double[] values, double[][] rows, int first) {
        double[] a = rows[first];
        double[] b = rows[first + 1];
        double[] c = rows[first + 2];
        double[] d = rows[first + 3];
        for (int i = 0; i < COLUMNS; i++) {
            int at = i * ROWS + first;
            a[i] = values[at];
            b[i] = values[at + 1];
            c[i] = values[at + 2];
            d[i] = values[at + 3];
        }
    }

    /** Butterflies share their twiddles when their rows agree above the bit that they join. */
    private static int group(int row, int gap) {
        return (ROWS + row) / (2 * gap);
    }

    private double[][][] twiddles(double root) {
        double[] powers = new double[DEGREE];
        double power = 1;
        for (int exponent = 0; exponent < DEGREE; exponent++) {
            powers[Integer.reverse(exponent) >>> (Integer.SIZE - INDEX_BITS)] = power;
            power = prime.multiply(power, root);
        }
        double[][][] table = new double[PASSES][ROWS][COLUMNS];
        for (int pass = 0; pass < PASSES; pass++) {
            int doneBits = pass * ROW_BITS;
            for (int group = 1; group < ROWS; group++) {
                int first = Integer.highestOneBit(group);
                for (int column = 0; column < COLUMNS; column++) {
                    // The index bits of earlier passes have turned into the low end of the column.
                    int block = (1 << doneBits) + column % (1 << doneBits);
                    table[pass][group][column] = powers[block * first + group - first];
                }
            }
        }
        return table;
    }

    /** A root of x^DEGREE + 1. */
    private static BigInteger primitiveRoot(BigInteger modulus) {
        BigInteger minusOne = modulus.subtract(BigInteger.ONE);
        for (long base = 2; ; base++) {
            BigInteger root = BigInteger.valueOf(base).modPow(minusOne.shiftRight(INDEX_BITS + 1), modulus);
            if (root.modPow(BigInteger.valueOf(DEGREE), modulus).equals(minusOne)) {
                return root;
            }
        }
    }
}
