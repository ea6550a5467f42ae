package leafveil.crypto.ckks;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;
import leafveil.crypto.ring.Modulus;
import leafveil.crypto.ring.NoiseSampler;
import leafveil.crypto.ring.RnsPolynomial;

/** A fresh ternary secret key. Its owner sends only fresh encryptions, and never a decryption. Thread-safe. */
public final class CkksSecretKey {
    private final CkksParameters parameters;
    private final RnsPolynomial key;
    private final RnsPolynomial negatedKey;
    private final Supplier<byte[]> seeds;

    public CkksSecretKey(CkksParameters parameters) {
        this(parameters, Prg::freshSeed);
    }

    CkksSecretKey(CkksParameters parameters, Supplier<byte[]> seeds) {
        this.parameters = parameters;
        this.seeds = seeds;
        int[] coefficients = NoiseSampler.ternary(new Prg(seeds.get()), CkksParameters.DEGREE);
        key = RnsPolynomial.of(parameters.withSpecial(parameters.base), coefficients);
        negatedKey = RnsPolynomial.of(
                key.base(), Arrays.stream(coefficients).map(value -> -value).toArray());
    }

    /** The public key, the relinearisation key and the Galois key, for a {@link CkksEvaluator}. */
    public byte[] publicKeys() {
        byte[] keys = new byte[CkksEvaluator.keyBytes(parameters)];
        ByteBuffer out = Bits.wrap(keys);
        encrypt(RnsPolynomial.zero(parameters.at(0)), out);
        RnsPolynomial squared = RnsPolynomial.zero(key.base());
        squared.addProduct(key, key);
        for (RnsPolynomial other : List.of(squared, key.permuted(SlotEncoder.ROTATION))) {
            for (int limb = 0; limb < parameters.base.size(); limb++) {
                RnsPolynomial part = RnsPolynomial.zero(key.base());
                Modulus prime = part.modulus(limb);
                prime.addScaled(
                        part.limb(limb),
                        other.limb(limb),
                        prime.residue(parameters.special.modulus().big()),
                        0,
                        CkksParameters.DEGREE);
                encrypt(part, out);
            }
        }
        return keys;
    }

    public byte[] encrypt(double[] values) {
        return encrypt(CkksPlaintext.encode(parameters, parameters.base, values, parameters.scale()));
    }

    /**
     * Decrypts a {@link CkksEvaluator#masked} ciphertext to its coefficients. Their noise depends on the key, so they
     * must not be sent.
     */
    public List<BigInteger> open(byte[] masked) throws InvalidMessageException {
        return open(masked, 2 * parameters.slots());
    }

    /** Encrypts the result of {@link #open} afresh, at the top level. */
    public byte[] encrypt(List<BigInteger> coefficients) {
        return encrypt(CkksPlaintext.of(parameters, coefficients));
    }

    /** Decrypts a result of {@link CkksEvaluator#mean}. */
    public double mean(byte[] sanitised) throws InvalidMessageException {
        return open(sanitised, 1).getFirst().doubleValue() / parameters.scale();
    }

    /** Decrypts a whole ciphertext, which only a test holds together with the key. */
    public double[] decrypt(CkksCiphertext vector) {
        RnsPolynomial phase = vector.c0.copy(parameters.at(0));
        phase.addProduct(vector.c1, key);
        return parameters.slots.decode(
                numbers(CkksEvaluator.leading(parameters, phase, 2 * parameters.slots())), vector.scale);
    }

    private List<BigInteger> open(byte[] sanitised, int count) throws InvalidMessageException {
        ByteBuffer in = Bits.wrap(sanitised);
        RnsPolynomial product = RnsPolynomial.zero(parameters.at(0));
        product.addProduct(RnsPolynomial.read(product.base(), in), key);
        double[][] residues = CkksEvaluator.leading(parameters, product, count);
        for (int limb = 0; limb < residues.length; limb++) {
            double[] own = residues[limb];
            double[] c0 = product.modulus(limb).read(in, count);
            Arrays.setAll(own, i -> own[i] + c0[i]);
        }
        return numbers(residues);
    }

    private List<BigInteger> numbers(double[][] residues) {
        BigInteger half = parameters.lowest.modulus().shiftRight(1);
        return IntStream.range(0, residues[0].length)
                .mapToObj(i -> parameters.lowest.of(limb -> residues[limb][i]))
                .map(number -> number.compareTo(half) > 0 ? number.subtract(parameters.lowest.modulus()) : number)
                .toList();
    }

    private byte[] encrypt(CkksPlaintext plain) {
        RnsPolynomial message = RnsPolynomial.zero(parameters.base);
        plain.addTo(message, 1);
        byte[] fresh = new byte[CkksEvaluator.freshBytes(parameters)];
        encrypt(message, Bits.wrap(fresh));
        return fresh;
    }

    private void encrypt(RnsPolynomial message, ByteBuffer out) {
        byte[] seed = seeds.get();
        message.add(RnsPolynomial.of(message.base(), NoiseSampler.error(new Prg(seeds.get()), CkksParameters.DEGREE)));
        message.addProduct(RnsPolynomial.uniform(message.base(), seed), negatedKey);
        message.write(out.put(seed));
    }
}
