package leafveil.crypto.ckks;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import leafveil.crypto.rlwe.Crt;
import leafveil.crypto.rlwe.Ntt;
import leafveil.crypto.rlwe.Prime;

/**
 * The parameters: the ring of degree 8,192, primes just under the scale, and a special one for switching keys. Together
 * they have at most 218 bits, the homomorphic encryption standard's limit for 128-bit security.
 */
public final class Chain {
    public static final int DEGREE = 8192;
    public static final int LEAST_SCALE_BITS = 22;
    public static final int MOST_SCALE_BITS = 36;

    static final int MOST_BITS = 218;

    private static final int MOST_PRIME_BITS = 38;
    private static final int SPECIAL_SPARE_BITS = 8;

    /** What the lowest level has above the scale, for a mask to hide a value in. */
    private static final int MASK_BITS = 60;

    final List<Modulus> moduli;
    final Modulus special;
    final Slots slots;
    final Crt lowest;

    private final int scaleBits;
    private final int lowestLimbs;

    /** {@code slots} is a power of two from 2 to 256. */
    public Chain(int scaleBits, int slots) {
        this.scaleBits = scaleBits;
        this.slots = new Slots(slots);
        int specialBits = Math.min(MOST_PRIME_BITS, scaleBits + SPECIAL_SPARE_BITS);
        special = primesBelow(specialBits, 1).getFirst();
        moduli = primesBelow(scaleBits, (MOST_BITS - specialBits) / scaleBits);
        lowestLimbs = Math.ceilDiv(scaleBits + MASK_BITS, scaleBits);
        lowest = new Crt(at(0).stream().map(Modulus::prime).toList());
    }

    public double scale() {
        return Math.scalb(1.0, scaleBits);
    }

    public int slots() {
        return slots.count();
    }

    /** The products in a row that a fresh ciphertext allows. */
    public int levels() {
        return moduli.size() - lowestLimbs;
    }

    /** The memory that a fresh ciphertext takes. */
    public long ciphertextBytes() {
        return 2L * moduli.size() * DEGREE * Double.BYTES;
    }

    int levelOf(Element element) {
        return element.moduli.size() - lowestLimbs;
    }

    List<Modulus> at(int level) {
        return moduli.subList(0, lowestLimbs + level);
    }

    List<Modulus> withSpecial(List<Modulus> others) {
        return Stream.concat(others.stream(), Stream.of(special)).toList();
    }

    private List<Modulus> primesBelow(int bits, int count) {
        return LongStream.iterate((1L << bits) - 2 * DEGREE + 1, candidate -> candidate - 2 * DEGREE)
                .filter(candidate -> BigInteger.valueOf(candidate).isProbablePrime(Long.SIZE))
                .limit(count)
                .mapToObj(Prime::new)
                .map(prime -> new Modulus(prime, new Ntt(prime, DEGREE), new Ntt(prime, 2 * slots.count())))
                .toList();
    }
}
