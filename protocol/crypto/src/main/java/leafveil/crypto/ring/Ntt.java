package leafveil.crypto.ring;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * The negacyclic number-theoretic transform modulo one prime of up to 38 bits, for a degree from 4 to 8,192. Place j
 * of the result is the value at the root's power {@code 2 reverse(j) + 1}, and a smaller degree's root is a power of a
 * larger one's.
 *
 * <p>The levels run as passes of about four. A pass sees the coefficients as 16 rows or so, and each butterfly joins two
 * whole rows, in a loop that the compiler vectorises. Between passes, the index turns by the bits that were done.
 */
public final class Ntt {
    private static final int MAX_ROW_BITS = 5;
    private static final ThreadLocal<Map<Integer, double[][]>> SCRATCH = ThreadLocal.withInitial(HashMap::new);

    private final Modulus prime;
    private final int degree;
    private final int indexBits;
    private final double inverseDegree;

    /** By pass, butterfly group and column. A pass has as many rows as groups. */
    private final double[][][] twiddles;

    private final double[][][] inverseTwiddles;

    public Ntt(Modulus prime, int degree) {
        this.prime = prime;
        this.degree = degree;
        indexBits = Integer.numberOfTrailingZeros(degree);
        inverseDegree = prime.inverse(BigInteger.valueOf(degree));
        BigInteger root = primitiveRoot(prime.big());
        twiddles = twiddles(prime.residue(root));
        inverseTwiddles = twiddles(prime.inverse(root));
    }

    public Modulus modulus() {
        return prime;
    }

    public int degree() {
        return degree;
    }

    /** From coefficients under 2^48 to evaluations, in place. */
    public void forward(double[] values) {
        for (double[][] pass : twiddles) {
            double[][] rows = scratch(pass.length);
            for (int row = 0; row < rows.length; row++) {
                System.arraycopy(values, row * rows[row].length, rows[row], 0, rows[row].length);
            }
            for (int gap = rows.length / 2; gap > 0; gap /= 2) {
                for (int row = 0; row < rows.length; row++) {
                    if ((row & gap) == 0) {
                        butterflies(rows[row], rows[row + gap], pass[group(rows.length, row, gap)]);
                    }
                }
            }
            for (int row = 0; row < rows.length; row += 4) {
                interleave(rows, row, values);
            }
        }
        prime.scale(values, 1);
    }

    /** From evaluations under 2^50 to coefficients, in place. These are left unreduced, under 2^50. */
    public void inverse(double[] values) {
        prime.scale(values, inverseDegree);
        for (int index = inverseTwiddles.length - 1; index >= 0; index--) {
            double[][] pass = inverseTwiddles[index];
            double[][] rows = scratch(pass.length);
            for (int row = 0; row < rows.length; row += 4) {
                deinterleave(values, rows, row);
            }
            for (int gap = 1; gap < rows.length; gap *= 2) {
                for (int row = 0; row < rows.length; row++) {
                    if ((row & gap) == 0) {
                        inverseButterflies(rows[row], rows[row + gap], pass[group(rows.length, row, gap)]);
                    }
                }
            }
            for (int row = 0; row < rows.length; row++) {
                System.arraycopy(rows[row], 0, values, row * rows[row].length, rows[row].length);
            }
        }
    }

    /** The bit reversal of an index. */
    public static int reversed(int index, int degree) {
        return Integer.reverse(index) >>> (Integer.numberOfLeadingZeros(degree) + 1);
    }

    private double[][] scratch(int rows) {
        return SCRATCH.get().computeIfAbsent(degree + rows, _ -> new double[rows][degree / rows]);
    }

    private void butterflies(double[] upper, double[] lower, double[] twiddle) {
        double p = prime.modulus;
        double r = prime.reciprocal;
        for (int i = 0; i < upper.length; i++) {
            double a = upper[i];
            double b = Modulus.multiply(lower[i], twiddle[i], p, r);
            upper[i] = a + b;
            lower[i] = a - b;
        }
    }

    private void inverseButterflies(double[] upper, double[] lower, double[] twiddle) {
        double p = prime.modulus;
        double r = prime.reciprocal;
        for (int i = 0; i < upper.length; i++) {
            double a = upper[i];
            double b = lower[i];
            double difference = Modulus.multiply(a - b, twiddle[i], p, r);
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
        for (int i = 0, at = first; i < a.length; i++, at += rows.length) {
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
        for (int i = 0, at = first; i < a.length; i++, at += rows.length) {
            a[i] = values[at];
            b[i] = values[at + 1];
            c[i] = values[at + 2];
            d[i] = values[at + 3];
        }
    }

    /** Butterflies share their twiddles when their rows agree above the bit that they join. */
    private static int group(int rows, int row, int gap) {
        return (rows + row) / (2 * gap);
    }

    private double[][][] twiddles(double root) {
        double[] powers = new double[degree];
        double power = 1;
        for (int exponent = 0; exponent < degree; exponent++) {
            powers[reversed(exponent, degree)] = power;
            power = prime.multiply(power, root);
        }
        double[][][] table = new double[Math.ceilDiv(indexBits, MAX_ROW_BITS)][][];
        for (int pass = 0, doneBits = 0; pass < table.length; pass++) {
            int rowBits = (indexBits - doneBits) / (table.length - pass);
            table[pass] = new double[1 << rowBits][degree >> rowBits];
            for (int group = 1; group < table[pass].length; group++) {
                int first = Integer.highestOneBit(group);
                for (int column = 0; column < degree >> rowBits; column++) {
                    // The index bits of earlier passes have turned into the low end of the column.
                    int block = (1 << doneBits) + column % (1 << doneBits);
                    table[pass][group][column] = powers[block * first + group - first];
                }
            }
            doneBits += rowBits;
        }
        return table;
    }

    /** A primitive root of unity of order twice the degree. */
    private BigInteger primitiveRoot(BigInteger modulus) {
        BigInteger minusOne = modulus.subtract(BigInteger.ONE);
        for (long base = 2; ; base++) {
            BigInteger root = BigInteger.valueOf(base).modPow(minusOne.shiftRight(indexBits + 1), modulus);
            if (root.modPow(BigInteger.valueOf(degree), modulus).equals(minusOne)) {
                return root;
            }
        }
    }
}
