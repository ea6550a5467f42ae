package leafveil.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import leafveil.crypto.ckks.CkksCiphertext;
import leafveil.crypto.ckks.CkksEvaluator;
import leafveil.crypto.ckks.CkksParameters;
import leafveil.crypto.ckks.CkksSecretKey;
import leafveil.models.spec.encoder.PatchTokens;
import leafveil.models.weights.encoder.Dense;
import leafveil.protocol.ckks.DiagonalEncoding;
import leafveil.protocol.ckks.server.DiagonalArithmetic;
import leafveil.protocol.ckks.server.DiagonalMatrix;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Products of 16 by 16 matrices under CKKS, by diagonals and with one value in each ciphertext, on all cores. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class PackingBenchmark extends Timed {
    private static final int SIDE = PatchTokens.COUNT;

    private final Random random = new Random(1);
    private final Dense layer = Dense.of(SIDE, SIDE, (_, _) -> random.nextGaussian(), (_, _) -> 0);
    private final CkksParameters parameters = new CkksParameters(30, SIDE);
    private final CkksEvaluator evaluator;
    private final DiagonalArithmetic packed;
    private final DiagonalMatrix diagonals;
    private final List<CkksCiphertext> entries = new ArrayList<>();

    public PackingBenchmark() {
        try {
            var secretKey = new CkksSecretKey(parameters);
            evaluator = new CkksEvaluator(parameters, secretKey.publicKeys());
            packed = new DiagonalArithmetic(evaluator, vectors -> vectors);
            List<CkksCiphertext> vectors = new ArrayList<>();
            for (int row = 0; row < SIDE; row++) {
                vectors.add(evaluator.read(secretKey.encrypt(DiagonalEncoding.diagonal(layer.weights(), row))));
                for (double value : layer.weights()[row]) {
                    entries.add(evaluator.read(secretKey.encrypt(everywhere(value))));
                }
            }
            diagonals = new DiagonalMatrix(vectors);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Benchmark
    public DiagonalMatrix clearFactorByDiagonals() {
        return packed.apply(layer, diagonals);
    }

    @Benchmark
    public List<CkksCiphertext> clearFactorByValues() {
        return eachEntry((row, column) -> evaluator.multiplyPlainSum(
                entries.subList(row * SIDE, (row + 1) * SIDE), inner -> everywhere(layer.weights()[inner][column])));
    }

    @Benchmark
    public DiagonalMatrix encryptedFactorByDiagonals() {
        return packed.times(diagonals, diagonals);
    }

    @Benchmark
    public List<CkksCiphertext> encryptedFactorByValues() {
        return eachEntry((row, column) -> {
            CkksEvaluator.Products sum = evaluator.products(parameters.levels());
            for (int inner = 0; inner < SIDE; inner++) {
                sum.add(entries.get(row * SIDE + inner), entries.get(inner * SIDE + column));
            }
            return sum.total();
        });
    }

    private static List<CkksCiphertext> eachEntry(BiFunction<Integer, Integer, CkksCiphertext> entry) {
        return IntStream.range(0, SIDE * SIDE)
                .parallel()
                .mapToObj(at -> entry.apply(at / SIDE, at % SIDE))
                .toList();
    }

    private static double[] everywhere(double value) {
        return DoubleStream.generate(() -> value).limit(SIDE).toArray();
    }
}
