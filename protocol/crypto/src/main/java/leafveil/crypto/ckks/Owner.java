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
import leafveil.crypto.rlwe.Noise;
import leafveil.crypto.rlwe.Prime;

/** The holder of a fresh ternary key. All that it sends is a fresh encryption, and never a decryption. Thread-safe. */
public final class Owner {
    private final Chain chain;
    private final Element key;
    private final Element negatedKey;
    private final Supplier<byte[]> seeds;

    public Owner(Chain chain) {
        this(chain, Prg::freshSeed);
    }

    Owner(Chain chain, Supplier<byte[]> seeds) {
        this.chain = chain;
        this.seeds = seeds;
        int[] coefficients = Noise.ternary(new Prg(seeds.get()), Chain.DEGREE);
        key = Element.of(chain.withSpecial(chain.moduli), coefficients);
        negatedKey = Element.of(
                key.moduli, Arrays.stream(coefficients).map(value -> -value).toArray());
    }

    /** For a {@link Calculator}: an encryption of zero, and the keys for products and for turning the slots. */
    public byte[] publicKeys() {
        byte[] keys = new byte[Calculator.keyBytes(chain)];
        ByteBuffer out = Bits.wrap(keys);
        encrypt(Element.zero(chain.at(0)), out);
        Element squared = Element.zero(key.moduli);
        squared.addProduct(key, key);
        for (Element other : List.of(squared, key.turned())) {
            for (int limb = 0; limb < chain.moduli.size(); limb++) {
                Element part = Element.zero(key.moduli);
                Prime prime = part.primeOf(limb);
                prime.addScaled(
                        part.limbs[limb],
                        other.limbs[limb],
                        prime.residue(chain.special.prime().big()),
                        0,
                        Chain.DEGREE);
                encrypt(part, out);
            }
        }
        return keys;
    }

    public byte[] encrypt(double[] values) {
        return encrypt(Plain.of(chain.moduli, chain.slots.encode(values, chain.scale())));
    }

    /** The coefficients of a {@link Calculator#masked} vector. They hold noise that depends on the key, so they must not be sent. */
    public List<BigInteger> open(byte[] masked) throws InvalidMessageException {
        return open(masked, 2 * chain.slots());
    }

    /** Those coefficients again, at the top level. */
    public byte[] encrypt(List<BigInteger> coefficients) {
        return encrypt(Plain.of(chain.moduli, coefficients));
    }

    /** What {@link Calculator#mean} released. */
    public double mean(byte[] released) throws InvalidMessageException {
        return open(released, 1).getFirst().doubleValue() / chain.scale();
    }

    /** For a party that holds both, as in a test. */
    public double[] decrypt(Encrypted vector) {
        Element phase = vector.body.on(chain.at(0));
        phase.addProduct(vector.mask, key);
        return chain.slots.decode(numbers(Calculator.leading(chain, phase, 2 * chain.slots())), vector.scale);
    }

    private List<BigInteger> open(byte[] released, int count) throws InvalidMessageException {
        ByteBuffer in = Bits.wrap(released);
        Element product = Element.zero(chain.at(0));
        product.addProduct(Element.read(product.moduli, in), key);
        double[][] residues = Calculator.leading(chain, product, count);
        for (int limb = 0; limb < residues.length; limb++) {
            double[] own = residues[limb];
            double[] body = product.primeOf(limb).read(in, count);
            Arrays.setAll(own, i -> own[i] + body[i]);
        }
        return numbers(residues);
    }

    private List<BigInteger> numbers(double[][] residues) {
        BigInteger half = chain.lowest.modulus().shiftRight(1);
        return IntStream.range(0, residues[0].length)
                .mapToObj(i -> chain.lowest.of(limb -> residues[limb][i]))
                .map(number -> number.compareTo(half) > 0 ? number.subtract(chain.lowest.modulus()) : number)
                .toList();
    }

    private byte[] encrypt(Plain plain) {
        Element message = Element.zero(chain.moduli);
        message.add(plain, 1);
        byte[] fresh = new byte[Calculator.freshBytes(chain)];
        encrypt(message, Bits.wrap(fresh));
        return fresh;
    }

    private void encrypt(Element message, ByteBuffer out) {
        byte[] seed = seeds.get();
        message.add(Element.of(message.moduli, Noise.error(new Prg(seeds.get()), Chain.DEGREE)));
        message.addProduct(Element.uniform(message.moduli, seed), negatedKey);
        message.write(out.put(seed));
    }
}
