package leafveil.crypto.bfv;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import leafveil.crypto.ring.Crt;
import leafveil.crypto.ring.Modulus;
import leafveil.crypto.ring.Ntt;
import leafveil.crypto.ring.RnsPolynomial;

/** The ring Z_q[x] / (x^4096 + 1). Its q has 76 bits, and the 2024 security guidelines allow 106 for 128-bit security. */
public final class BfvParameters {
    public static final int DEGREE = 4096;

    static final List<Modulus> PRIMES =
            Stream.of(0x3ffffea001L, 0x3ffffd6001L).map(Modulus::new).toList();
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
