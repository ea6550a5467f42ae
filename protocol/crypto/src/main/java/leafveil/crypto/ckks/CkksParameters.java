package leafveil.crypto.ckks;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import leafveil.crypto.ring.Crt;
import leafveil.crypto.ring.Modulus;
import leafveil.crypto.ring.Ntt;
import leafveil.crypto.ring.RnsPolynomial;

/**
 * The ring of degree 8,192, a chain of primes just under the scale, and a special prime for key switching. Together
 * they have at most 214 bits, the limit of the 2024 security guidelines for 128-bit security.
 */
public final class CkksParameters {
    public static final int DEGREE = 8192;

    static final int MAX_BITS = 214;

    private static final int MAX_PRIME_BITS = 38;
    /** How much wider than the scale the special prime is. More makes key switching less noisy. */
    private static final int MIN_SPARE_BITS = 4;

    private static final int MAX_SPARE_BITS = 8;

    /** The bits that the lowest level has above the scale, for a statistical mask. */
    private static final int MASK_BITS = 60;

    final List<Ntt> base;
    final Ntt special;

    /** For each prime of the base, the transform of the subring that holds the slots. */
    final List<Ntt> subring;

    final SlotEncoder slots;
    final Crt lowest;

    private final int scaleBits;
    private final int lowestLimbs;

    /** {@code slots} is a power of two from 2 to 256. */
    public CkksParameters(int scaleBits, int slots) {
        this.scaleBits = scaleBits;
        this.slots = new SlotEncoder(slots);
        int limbs = (MAX_BITS - scaleBits - MIN_SPARE_BITS) / scaleBits;
        int specialBits = Math.min(Math.min(MAX_PRIME_BITS, scaleBits + MAX_SPARE_BITS), MAX_BITS - limbs * scaleBits);
        special = primesBelow(specialBits, 1).getFirst();
        base = primesBelow(scaleBits, limbs);
        subring = base.stream().map(limb -> new Ntt(limb.modulus(), 2 * slots)).toList();
        lowestLimbs = Math.ceilDiv(scaleBits + MASK_BITS, scaleBits);
        lowest = new Crt(at(0).stream().map(Ntt::modulus).toList());
    }

    public double scale() {
        return Math.scalb(1.0, scaleBits);
    }

    public int slots() {
        return slots.count();
    }

    /** The multiplicative levels of a fresh ciphertext. */
    public int levels() {
        return base.size() - lowestLimbs;
    }

    /** The memory that a fresh ciphertext takes. */
    public long ciphertextBytes() {
        return 2L * base.size() * DEGREE * Double.BYTES;
    }

    int levelOf(RnsPolynomial element) {
        return element.base().size() - lowestLimbs;
    }

    List<Ntt> at(int level) {
        return base.subList(0, lowestLimbs + level);
    }

    List<Ntt> withSpecial(List<Ntt> others) {
        return Stream.concat(others.stream(), Stream.of(special)).toList();
    }

    private static List<Ntt> primesBelow(int bits, int count) {
        return LongStream.iterate((1L << bits) - 2 * DEGREE + 1, candidate -> candidate - 2 * DEGREE)
                .filter(candidate -> BigInteger.valueOf(candidate).isProbablePrime(Long.SIZE))
                .limit(count)
                .mapToObj(Modulus::new)
                .map(prime -> new Ntt(prime, DEGREE))
                .toList();
    }
}
