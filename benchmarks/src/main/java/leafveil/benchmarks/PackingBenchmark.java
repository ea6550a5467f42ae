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
import leafveil.crypto.ckks.Calculator;
import leafveil.crypto.ckks.Chain;
import leafveil.crypto.ckks.Encrypted;
import leafveil.crypto.ckks.Owner;
import leafveil.inference.encoder.DiagonalArithmetic;
import leafveil.inference.encoder.Diagonals;
import leafveil.models.encoder.Tokens;
import leafveil.models.weights.encoder.Dense;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Products of 16 by 16 matrices under CKKS, by diagonals and with one value in each ciphertext, on all cores. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class PackingBenchmark extends Timed {
    private static final int SIDE = Tokens.COUNT;

    private final Random random = new Random(1);
    private final Dense layer = Dense.of(SIDE, SIDE, (_, _) -> random.nextGaussian(), (_, _) -> 0);
    private final Chain chain = new Chain(30, SIDE);
    private final Calculator calculator;
    private final DiagonalArithmetic packed;
    private final Diagonals diagonals;
    private final List<Encrypted> entries = new ArrayList<>();

    public PackingBenchmark() {
        try {
            var owner = new Owner(chain);
            calculator = new Calculator(chain, owner.publicKeys());
            packed = new DiagonalArithmetic(calculator, vectors -> vectors);
            List<Encrypted> vectors = new ArrayList<>();
            for (int row = 0; row < SIDE; row++) {
                vectors.add(calculator.read(owner.encrypt(Diagonals.of(layer.weights(), row))));
                for (double value : layer.weights()[row]) {
                    entries.add(calculator.read(owner.encrypt(everywhere(value))));
                }
            }
            diagonals = new Diagonals(vectors);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Benchmark
    public Diagonals clearFactorByDiagonals() {
        return packed.apply(layer, diagonals);
    }

    @Benchmark
    public List<Encrypted> clearFactorByValues() {
        return eachEntry((row, column) -> calculator.weighted(
                entries.subList(row * SIDE, (row + 1) * SIDE), inner -> everywhere(layer.weights()[inner][column])));
    }

    @Benchmark
    public Diagonals encryptedFactorByDiagonals() {
        return packed.times(diagonals, diagonals);
    }

    @Benchmark
    public List<Encrypted> encryptedFactorByValues() {
        return eachEntry((row, column) -> {
            Calculator.Products sum = calculator.products(chain.levels());
            for (int inner = 0; inner < SIDE; inner++) {
                sum.add(entries.get(row * SIDE + inner), entries.get(inner * SIDE + column));
            }
            return sum.total();
        });
    }

    private static List<Encrypted> eachEntry(BiFunction<Integer, Integer, Encrypted> entry) {
        return IntStream.range(0, SIDE * SIDE)
                .parallel()
                .mapToObj(at -> entry.apply(at / SIDE, at % SIDE))
                .toList();
    }

    private static double[] everywhere(double value) {
        return DoubleStream.generate(() -> value).limit(SIDE).toArray();
    }
}
