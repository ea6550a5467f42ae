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
import leafveil.crypto.rlwe.Noise;
import leafveil.crypto.rlwe.Prime;

/** Arithmetic on an {@link Owner}'s vectors. No operation changes its operands. Thread-safe. */
public final class Calculator {
    /** A vector on its way to the owner, and the mask to take off what comes back. */
    public final class Masked {
        private final List<BigInteger> mask;
        private final double scale;
        private final byte[] message;

        private Masked(Encrypted vector) {
            mask = uniform(2 * chain.slots(), chain.lowest.modulus().bitLength() - 1);
            scale = vector.scale;
            message = release(vector, mask);
        }

        public byte[] message() {
            return message;
        }

        public Encrypted restored(byte[] fresh) throws InvalidMessageException {
            Encrypted vector = Encrypted.read(chain.moduli, Bits.wrap(fresh), scale);
            vector.body.add(Plain.of(chain.moduli, mask), -1);
            return vector;
        }
    }

    /** A sum of products of two encrypted vectors, which is relinearised and rescaled once. Not thread-safe. */
    public final class Products {
        private final Element constant;
        private final Element linear;
        private final Element quadratic;
        private double scale;

        private Products(int level) {
            constant = Element.zero(chain.at(level));
            linear = Element.zero(chain.at(level));
            quadratic = Element.zero(chain.at(level));
        }

        public void add(Encrypted a, Encrypted b) {
            constant.addProduct(a.body, b.body);
            linear.addProduct(a.body, b.mask);
            linear.addProduct(a.mask, b.body);
            quadratic.addProduct(a.mask, b.mask);
            scale = a.scale * b.scale;
        }

        public Encrypted total() {
            Encrypted sum = relinearisation.of(quadratic, scale);
            sum.body.add(constant);
            sum.mask.add(linear);
            return rescaled(sum);
        }
    }

    private static final SecureRandom RANDOM = new SecureRandom();

    private final Chain chain;
    private final Encrypted zero;
    private final KeySwitch relinearisation;
    private final KeySwitch rotation;

    public Calculator(Chain chain, byte[] publicKeys) throws InvalidMessageException {
        this.chain = chain;
        ByteBuffer in = Bits.wrap(publicKeys);
        zero = Encrypted.read(chain.at(0), in, 1);
        relinearisation = new KeySwitch(chain, in);
        rotation = new KeySwitch(chain, in);
    }

    public static int keyBytes(Chain chain) {
        return Encrypted.freshBytes(chain.at(0)) + 2 * KeySwitch.bytes(chain);
    }

    public static int freshBytes(Chain chain) {
        return Encrypted.freshBytes(chain.moduli);
    }

    public static int maskedBytes(Chain chain) {
        return releasedBytes(chain, 2 * chain.slots());
    }

    public static int meanBytes(Chain chain) {
        return releasedBytes(chain, 1);
    }

    public int slots() {
        return chain.slots();
    }

    public Encrypted read(byte[] fresh) throws InvalidMessageException {
        return Encrypted.read(chain.moduli, Bits.wrap(fresh), chain.scale());
    }

    /** How many products in a row it still allows. */
    public int levelOf(Encrypted vector) {
        return chain.levelOf(vector.body);
    }

    /** The same, with fewer levels left, and so cheaper to work on. */
    public Encrypted atLevel(Encrypted vector, int level) {
        return new Encrypted(vector.body.on(chain.at(level)), vector.mask.on(chain.at(level)), vector.scale);
    }

    /** Of vectors at one scale. */
    public Encrypted plus(Encrypted a, Encrypted b) {
        Encrypted sum = atLevel(a, Math.min(levelOf(a), levelOf(b)));
        sum.body.add(b.body);
        sum.mask.add(b.mask);
        return sum;
    }

    public Encrypted plus(Encrypted vector, double[] values) {
        Element body = vector.body.on(vector.body.moduli);
        body.add(Plain.of(body.moduli, chain.slots.encode(values, vector.scale)), 1);
        return new Encrypted(body, vector.mask, vector.scale);
    }

    /** The sum of each vector times its factors, slot by slot. It takes a level, and ends at exactly the chain's scale. */
    public Encrypted weighted(List<Encrypted> vectors, IntFunction<double[]> factorsOf) {
        List<Modulus> moduli =
                chain.at(vectors.stream().mapToInt(this::levelOf).min().orElseThrow());
        double scale = chain.scale() * moduli.getLast().prime().big().doubleValue();
        var sum = new Encrypted(Element.zero(moduli), Element.zero(moduli), scale);
        for (int i = 0; i < vectors.size(); i++) {
            double[] factors = factorsOf.apply(i);
            if (Arrays.stream(factors).anyMatch(factor -> factor != 0)) {
                Plain plain = Plain.of(moduli, chain.slots.encode(factors, scale / vectors.get(i).scale));
                sum.body.addProduct(vectors.get(i).body, plain);
                sum.mask.addProduct(vectors.get(i).mask, plain);
            }
        }
        return rescaled(sum);
    }

    /** For vectors that have at least this level left. */
    public Products products(int level) {
        return new Products(level);
    }

    /** Each slot takes the value of the next. */
    public Encrypted rotated(Encrypted vector) {
        Encrypted turned = rotation.of(vector.mask.turned(), vector.scale);
        turned.body.add(vector.body.turned());
        return turned;
    }

    /** For the owner to refresh without seeing it. */
    public Masked masked(Encrypted vector) {
        return new Masked(vector);
    }

    /** Opens only the mean of the slots, of a vector at the chain's scale, with uniform noise of {@code 2^blurBits} across. */
    public byte[] mean(Encrypted vector, int blurBits) {
        return release(vector, uniform(1, Math.getExponent(chain.scale()) + blurBits));
    }

    /** The first of the coefficients that hold the slots, by limb. */
    static double[][] leading(Chain chain, Element element, int count) {
        int spacing = Chain.DEGREE / (2 * chain.slots());
        return IntStream.range(0, element.limbs.length)
                .mapToObj(element::coefficients)
                .map(all -> IntStream.range(0, count)
                        .mapToDouble(k -> all[k * spacing])
                        .toArray())
                .toArray(double[][]::new);
    }

    /** A fresh encryption of zero hides how the mask came about. The body's other coefficients are left out. */
    private byte[] release(Encrypted vector, List<BigInteger> added) {
        Encrypted fresh = atLevel(vector, 0);
        Prg random = Prg.fresh();
        Element factor = Element.of(fresh.body.moduli, Noise.ternary(random, Chain.DEGREE));
        fresh.body.addProduct(zero.body, factor);
        fresh.mask.addProduct(zero.mask, factor);
        fresh.mask.add(Element.of(fresh.mask.moduli, Noise.error(random, Chain.DEGREE)));

        byte[] message = new byte[releasedBytes(chain, added.size())];
        ByteBuffer out = Bits.wrap(message);
        fresh.mask.write(out);
        double[][] body = leading(chain, fresh.body, added.size());
        for (int limb = 0; limb < body.length; limb++) {
            Prime prime = fresh.body.primeOf(limb);
            double[] own = body[limb];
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

    private static Encrypted rescaled(Encrypted vector) {
        double prime = vector.body.moduli.getLast().prime().big().doubleValue();
        return new Encrypted(vector.body.dividedByLast(), vector.mask.dividedByLast(), vector.scale / prime);
    }

    private static int releasedBytes(Chain chain, int count) {
        return Element.bytes(chain.at(0), Chain.DEGREE) + Element.bytes(chain.at(0), count);
    }
}
