package leafveil.crypto.ckks;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;
import leafveil.crypto.rlwe.Ntt;
import leafveil.crypto.rlwe.Prime;

/**
 * An element of the ring, as its evaluations modulo some primes. Sums are left unreduced, which is exact for thousands of
 * terms. An operand may have more primes than the result, and those are passed over.
 */
final class Element {
    private static final int DEGREE = Chain.DEGREE;

    /** Where each evaluation comes from when x is raised to {@link Slots#GENERATOR}. */
    private static final int[] TURN = IntStream.range(0, DEGREE)
            .map(place ->
                    Ntt.reversed(Slots.GENERATOR * (2 * Ntt.reversed(place, DEGREE) + 1) % (2 * DEGREE) / 2, DEGREE))
            .toArray();

    final List<Modulus> moduli;
    final double[][] limbs;

    Element(List<Modulus> moduli, IntFunction<double[]> limbOf) {
        this.moduli = moduli;
        limbs = IntStream.range(0, moduli.size()).mapToObj(limbOf).toArray(double[][]::new);
    }

    static Element zero(List<Modulus> moduli) {
        return new Element(moduli, _ -> new double[DEGREE]);
    }

    static Element of(List<Modulus> moduli, int[] coefficients) {
        double[] small = Arrays.stream(coefficients).asDoubleStream().toArray();
        return new Element(moduli, limb -> transformed(small, moduli.get(limb)));
    }

    static Element uniform(List<Modulus> moduli, byte[] seed) {
        var random = new Prg(seed);
        return new Element(moduli, limb -> moduli.get(limb).prime().uniform(random, DEGREE));
    }

    static Element read(List<Modulus> moduli, ByteBuffer in) throws InvalidMessageException {
        List<double[]> limbs = new ArrayList<>();
        for (Modulus modulus : moduli) {
            limbs.add(modulus.prime().read(in, DEGREE));
        }
        return new Element(moduli, limbs::get);
    }

    static int bytes(List<Modulus> moduli, int count) {
        return moduli.stream()
                .mapToInt(modulus -> modulus.prime().packedBytes(count))
                .sum();
    }

    void write(ByteBuffer out) {
        for (int limb = 0; limb < limbs.length; limb++) {
            primeOf(limb).write(out, limbs[limb]);
        }
    }

    /** A copy modulo some of its primes. */
    Element on(List<Modulus> some) {
        return new Element(some, limb -> limbFor(some.get(limb)).clone());
    }

    void add(Element other) {
        for (int limb = 0; limb < limbs.length; limb++) {
            add(limbs[limb], other.limbFor(moduli.get(limb)));
        }
    }

    void add(Plain plain, int sign) {
        for (int limb = 0; limb < limbs.length; limb++) {
            int length = DEGREE / plain.runs[limb].length;
            for (int i = 0; i < DEGREE; i++) {
                limbs[limb][i] += sign * plain.runs[limb][i / length];
            }
        }
    }

    void addProduct(Element a, Element b) {
        for (int limb = 0; limb < limbs.length; limb++) {
            primeOf(limb).addProducts(limbs[limb], a.limbFor(moduli.get(limb)), b.limbFor(moduli.get(limb)));
        }
    }

    void addProduct(Element a, Plain b) {
        for (int limb = 0; limb < limbs.length; limb++) {
            int length = DEGREE / b.runs[limb].length;
            for (int run = 0; run < b.runs[limb].length; run++) {
                primeOf(limb).addScaled(limbs[limb], a.limbs[limb], b.runs[limb][run], run * length, length);
            }
        }
    }

    Element turned() {
        return new Element(moduli, limb -> {
            double[] turned = new double[DEGREE];
            for (int i = 0; i < DEGREE; i++) {
                turned[i] = limbs[limb][TURN[i]];
            }
            return turned;
        });
    }

    /** Modulo one prime, around zero. */
    double[] coefficients(int limb) {
        double[] coefficients = limbs[limb].clone();
        moduli.get(limb).whole().inverse(coefficients);
        primeOf(limb).scale(coefficients, 1);
        return coefficients;
    }

    /** Its residue modulo one prime, taken as a small polynomial modulo others. */
    Element digit(int limb, List<Modulus> others) {
        double[] coefficients = coefficients(limb);
        return new Element(
                others,
                other -> others.get(other).equals(moduli.get(limb))
                        ? limbs[limb]
                        : transformed(coefficients, others.get(other)));
    }

    /** Over its last prime, rounded, and without that prime. */
    Element dividedByLast() {
        int last = limbs.length - 1;
        Element quotient = digit(last, moduli.subList(0, last));
        for (int limb = 0; limb < last; limb++) {
            primeOf(limb).scale(quotient.limbs[limb], -1);
            add(quotient.limbs[limb], limbs[limb]);
            primeOf(limb)
                    .scale(
                            quotient.limbs[limb],
                            primeOf(limb).inverse(primeOf(last).big()));
        }
        return quotient;
    }

    Prime primeOf(int limb) {
        return moduli.get(limb).prime();
    }

    private double[] limbFor(Modulus modulus) {
        return limbs[moduli.indexOf(modulus)];
    }

    private static double[] transformed(double[] coefficients, Modulus modulus) {
        double[] values = coefficients.clone();
        modulus.whole().forward(values);
        return values;
    }

    private static void add(double[] sums, double[] values) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += values[i];
        }
    }
}
