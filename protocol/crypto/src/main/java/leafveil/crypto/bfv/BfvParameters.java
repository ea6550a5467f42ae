package leafveil.crypto.bfv;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import leafveil.crypto.ring.Crt;
import leafveil.crypto.ring.Modulus;
import leafveil.crypto.ring.Ntt;
import leafveil.crypto.ring.RnsPolynomial;

/**
 * The ring Z_q[x] / (x^4096 + 1). Its q is the 109-bit product of three primes: the most that the homomorphic
 * encryption standard allows at this degree for 128-bit security, and Microsoft SEAL's default.
 */
public final class BfvParameters {
    public static final int DEGREE = 4096;

    static final List<Modulus> PRIMES = Stream.of(0xffffee001L, 0xffffc4001L, 0x1ffffe0001L)
            .map(Modulus::new)
            .toList();
    static final int LIMBS = PRIMES.size();
    static final List<Ntt> BASE =
            PRIMES.stream().map(prime -> new Ntt(prime, DEGREE)).toList();
    static final BigInteger MODULUS = new Crt(PRIMES).modulus();

    /** The memory that one polynomial takes. */
    public static final int POLYNOMIAL_BYTES = LIMBS * DEGREE * Double.BYTES;

    private BfvParameters() {}

    /** Encodes {@link #DEGREE} coefficients as a plaintext, to multiply a ciphertext by. */
    public static RnsPolynomial plaintext(int[] coefficients) {
        return RnsPolynomial.of(BASE, coefficients);
    }
}
