package leafveil.benchmarks;

import java.util.concurrent.TimeUnit;
import leafveil.crypto.Prg;
import leafveil.crypto.rlwe.Ciphertext;
import leafveil.crypto.rlwe.Polynomial;
import leafveil.crypto.rlwe.Ring;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** The ring's arithmetic, on 4,096 coefficients. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class PolynomialsBenchmark extends Timed {
    private static final int PRIMES = 3;

    private final int[] coefficients = Prg.fresh().ints(Ring.DEGREE);
    private final Polynomial factor = Polynomial.of(coefficients);
    private final Ciphertext sum = Ciphertext.zero();
    private final Ciphertext query = Ciphertext.zero();

    /** For each prime. */
    @Benchmark
    @OperationsPerInvocation(PRIMES)
    public Polynomial ntt() {
        return Polynomial.of(coefficients);
    }

    /** For each product of a ciphertext and a factor, from the cache. */
    @Benchmark
    @OperationsPerInvocation(2)
    public Ciphertext product() {
        sum.addProducts(query, factor, query, factor);
        return sum;
    }
}
