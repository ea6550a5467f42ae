package leafveil.crypto.rlwe;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/**
 * The ring Z_q[x] / (x^4096 + 1). Its q is the 109-bit product of three primes: the most that the homomorphic
 * encryption standard allows at this degree for 128-bit security, and Microsoft SEAL's default.
 */
public final class Ring {
    public static final int DEGREE = 4096;

    static final List<Prime> PRIMES =
            Stream.of(0xffffee001L, 0xffffc4001L, 0x1ffffe0001L).map(Prime::new).toList();
    static final int LIMBS = PRIMES.size();
    static final List<Ntt> TRANSFORMS =
            PRIMES.stream().map(prime -> new Ntt(prime, DEGREE)).toList();
    static final BigInteger MODULUS = PRIMES.stream().map(Prime::big).reduce(BigInteger.ONE, BigInteger::multiply);

    private Ring() {}
}
