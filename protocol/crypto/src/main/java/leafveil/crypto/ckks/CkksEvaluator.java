package leafveil.crypto.ckks;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;
import leafveil.crypto.ring.Modulus;
import leafveil.crypto.ring.NoiseSampler;
import leafveil.crypto.ring.Ntt;
import leafveil.crypto.ring.RnsPolynomial;

/** Homomorphic operations, with a client's public keys. No operation changes its operands. Thread-safe. */
public final class CkksEvaluator {
    /** A masked ciphertext for the key's owner to re-encrypt, and the mask to take off what comes back. */
    public final class Masked {
        private final List<BigInteger> mask;
        private final double scale;
        private final byte[] message;

        private Masked(CkksCiphertext vector) {
            mask = uniform(2 * parameters.slots(), parameters.lowest.modulus().bitLength() - 1);
            scale = vector.scale;
            message = sanitise(vector, mask);
        }

        public byte[] message() {
            return message;
        }

        public CkksCiphertext restored(byte[] fresh) throws InvalidMessageException {
            CkksCiphertext vector = CkksCiphertext.read(parameters.base, Bits.wrap(fresh), scale);
            CkksPlaintext.of(parameters, mask).addTo(vector.c0, -1);
            return vector;
        }
    }

    /** A sum of ciphertext products, which is relinearised and rescaled once. Not thread-safe. */
    public final class Products {
        private final RnsPolynomial constant;
        private final RnsPolynomial linear;
        private final RnsPolynomial quadratic;
        private double scale;

        private Products(int level) {
            constant = RnsPolynomial.zero(parameters.at(level));
            linear = RnsPolynomial.zero(parameters.at(level));
            quadratic = RnsPolynomial.zero(parameters.at(level));
        }

        public void add(CkksCiphertext a, CkksCiphertext b) {
            constant.addProduct(a.c0, b.c0);
            linear.addProduct(a.c0, b.c1);
            linear.addProduct(a.c1, b.c0);
            quadratic.addProduct(a.c1, b.c1);
            scale = a.scale * b.scale;
        }

        public CkksCiphertext total() {
            CkksCiphertext sum = relinearisation.of(quadratic, scale);
            sum.c0.add(constant);
            sum.c1.add(linear);
            return rescale(sum);
        }
    }

    private static final SecureRandom RANDOM = new SecureRandom();

    private final CkksParameters parameters;
    private final CkksCiphertext zero;
    private final KeySwitchKey relinearisation;
    private final KeySwitchKey rotation;

    public CkksEvaluator(CkksParameters parameters, byte[] publicKeys) throws InvalidMessageException {
        this.parameters = parameters;
        ByteBuffer in = Bits.wrap(publicKeys);
        zero = CkksCiphertext.read(parameters.at(0), in, 1);
        relinearisation = new KeySwitchKey(parameters, in);
        rotation = new KeySwitchKey(parameters, in);
    }

    public static int keyBytes(CkksParameters parameters) {
        return CkksCiphertext.freshBytes(parameters.at(0)) + 2 * KeySwitchKey.bytes(parameters);
    }

    public static int freshBytes(CkksParameters parameters) {
        return CkksCiphertext.freshBytes(parameters.base);
    }

    public static int maskedBytes(CkksParameters parameters) {
        return sanitisedBytes(parameters, 2 * parameters.slots());
    }

    public static int meanBytes(CkksParameters parameters) {
        return sanitisedBytes(parameters, 1);
    }

    public int slots() {
        return parameters.slots();
    }

    public CkksCiphertext read(byte[] fresh) throws InvalidMessageException {
        return CkksCiphertext.read(parameters.base, Bits.wrap(fresh), parameters.scale());
    }

    /** The multiplicative levels that a ciphertext has left. */
    public int levelOf(CkksCiphertext vector) {
        return parameters.levelOf(vector.c0);
    }

    /** Drops limbs down to a lower level, at which operations are cheaper. */
    public CkksCiphertext modSwitchTo(CkksCiphertext vector, int level) {
        return new CkksCiphertext(
                vector.c0.copy(parameters.at(level)), vector.c1.copy(parameters.at(level)), vector.scale);
    }

    /** Adds two ciphertexts of the same scale. */
    public CkksCiphertext add(CkksCiphertext a, CkksCiphertext b) {
        CkksCiphertext sum = modSwitchTo(a, Math.min(levelOf(a), levelOf(b)));
        sum.c0.add(b.c0);
        sum.c1.add(b.c1);
        return sum;
    }

    public CkksCiphertext add(CkksCiphertext vector, double[] values) {
        RnsPolynomial c0 = vector.c0.copy(vector.c0.base());
        CkksPlaintext.encode(parameters, c0.base(), values, vector.scale).addTo(c0, 1);
        return new CkksCiphertext(c0, vector.c1, vector.scale);
    }

    /**
     * Multiplies each ciphertext by a plaintext, adds them up and rescales. It takes a level, and ends at exactly the
     * default scale.
     */
    public CkksCiphertext multiplyPlainSum(List<CkksCiphertext> vectors, IntFunction<double[]> factorsOf) {
        List<Ntt> base =
                parameters.at(vectors.stream().mapToInt(this::levelOf).min().orElseThrow());
        double scale = parameters.scale() * base.getLast().modulus().big().doubleValue();
        var sum = new CkksCiphertext(RnsPolynomial.zero(base), RnsPolynomial.zero(base), scale);
        for (int i = 0; i < vectors.size(); i++) {
            double[] factors = factorsOf.apply(i);
            if (Arrays.stream(factors).anyMatch(factor -> factor != 0)) {
                CkksPlaintext plain = CkksPlaintext.encode(parameters, base, factors, scale / vectors.get(i).scale);
                plain.addProductTo(sum.c0, vectors.get(i).c0);
                plain.addProductTo(sum.c1, vectors.get(i).c1);
            }
        }
        return rescale(sum);
    }

    /** Starts a sum of products of ciphertexts that have at least this level left. */
    public Products products(int level) {
        return new Products(level);
    }

    /** Rotates the slots left by one. */
    public CkksCiphertext rotate(CkksCiphertext vector) {
        CkksCiphertext rotated = rotation.of(vector.c1.permuted(SlotEncoder.ROTATION), vector.scale);
        rotated.c0.add(vector.c0.permuted(SlotEncoder.ROTATION));
        return rotated;
    }

    /** Masks a ciphertext, so that the key's owner can refresh it without seeing its values. */
    public Masked masked(CkksCiphertext vector) {
        return new Masked(vector);
    }

    /**
     * A message that decrypts to only the mean of the slots, plus uniform noise of width {@code 2^blurBits}. The
     * ciphertext must be at the default scale.
     */
    public byte[] mean(CkksCiphertext vector, int blurBits) {
        return sanitise(vector, uniform(1, Math.getExponent(parameters.scale()) + blurBits));
    }

    /** The first {@code count} of the coefficients that encode the slots, by limb. */
    static double[][] leading(CkksParameters parameters, RnsPolynomial element, int count) {
        int spacing = CkksParameters.DEGREE / (2 * parameters.slots());
        return IntStream.range(0, element.base().size())
                .mapToObj(element::coefficients)
                .map(all -> IntStream.range(0, count)
                        .mapToDouble(k -> all[k * spacing])
                        .toArray())
                .toArray(double[][]::new);
    }

    /**
     * Re-randomises c1 with a fresh encryption of zero, adds a mask to the slots' coefficients of c0, and leaves out
     * the others.
     */
    private byte[] sanitise(CkksCiphertext vector, List<BigInteger> added) {
        CkksCiphertext fresh = modSwitchTo(vector, 0);
        Prg random = Prg.fresh();
        RnsPolynomial factor = RnsPolynomial.of(fresh.c0.base(), NoiseSampler.ternary(random, CkksParameters.DEGREE));
        fresh.c0.addProduct(zero.c0, factor);
        fresh.c1.addProduct(zero.c1, factor);
        fresh.c1.add(RnsPolynomial.of(fresh.c1.base(), NoiseSampler.error(random, CkksParameters.DEGREE)));

        byte[] message = new byte[sanitisedBytes(parameters, added.size())];
        ByteBuffer out = Bits.wrap(message);
        fresh.c1.write(out);
        double[][] c0 = leading(parameters, fresh.c0, added.size());
        for (int limb = 0; limb < c0.length; limb++) {
            Modulus prime = fresh.c0.modulus(limb);
            double[] own = c0[limb];
            Arrays.setAll(own, k -> own[k] + prime.residue(added.get(k)));
            prime.write(out, own);
        }
        return message;
    }

    private static List<BigInteger> uniform(int count, int bits) {
        return Stream.generate(() -> new BigInteger(bits, RANDOM).subtract(BigInteger.ONE.shiftLeft(bits - 1)))
                .limit(count)
                .toList();
    }

    private static CkksCiphertext rescale(CkksCiphertext vector) {
        double prime = vector.c0.base().getLast().modulus().big().doubleValue();
        return new CkksCiphertext(vector.c0.rescale(), vector.c1.rescale(), vector.scale / prime);
    }

    private static int sanitisedBytes(CkksParameters parameters, int count) {
        return RnsPolynomial.bytes(parameters.at(0), CkksParameters.DEGREE)
                + RnsPolynomial.bytes(parameters.at(0), count);
    }
}
