package leafveil.crypto.ckks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.crypto.Bits;
import leafveil.crypto.Prg;
import leafveil.crypto.ring.NoiseSampler;

/** Our side of the exchange with SEAL, from fixed seeds. Ciphertexts are coefficients in little-endian 64-bit words. */
final class CkksExchange {
    static final CkksParameters PARAMETERS = new CkksParameters(30, 16);
    static final double[] FIRST = values(1);
    static final double[] SECOND = values(2);
    static final double[] FACTORS = values(3);

    private CkksExchange() {}

    /** Writes the files that {@code src/test/seal/ckks.mjs} reads, into the folder named. */
    public static void main(String[] args) throws IOException {
        for (Map.Entry<String, byte[]> file : files().entrySet()) {
            Files.write(Path.of(args[0], file.getKey()), file.getValue());
        }
    }

    static Map<String, byte[]> files() throws IOException {
        var seeds = new Prg(new byte[Prg.SEED_BYTES]);
        var secretKey = new CkksSecretKey(PARAMETERS, () -> Bits.toBytes(seeds.longs(2)));
        var evaluator = new CkksEvaluator(PARAMETERS, secretKey.publicKeys());
        CkksCiphertext first = evaluator.read(secretKey.encrypt(FIRST));
        CkksCiphertext second = evaluator.read(secretKey.encrypt(SECOND));
        CkksEvaluator.Products product = evaluator.products(PARAMETERS.levels());
        product.add(first, second);
        Map<String, CkksCiphertext> vectors = new TreeMap<>(Map.of(
                "first", first,
                "second", second,
                "product", product.total(),
                "weighted", evaluator.multiplyPlainSum(List.of(first), _ -> FACTORS),
                "rotated", evaluator.rotate(first)));

        Map<String, byte[]> files = new TreeMap<>();
        vectors.forEach((name, vector) -> files.put("ckks-" + name, words(vector)));
        int[] key = NoiseSampler.ternary(
                new Prg(Bits.toBytes(new Prg(new byte[Prg.SEED_BYTES]).longs(2))), CkksParameters.DEGREE);
        files.put(
                "ckks-key",
                Bits.toBytes(Arrays.stream(key).mapToLong(value -> value & 3).toArray()));
        String facts = "{\"primes\": %s, \"factors\": %s, \"scales\": {%s}}"
                .formatted(
                        PARAMETERS.withSpecial(PARAMETERS.base).stream()
                                .map(modulus -> modulus.modulus().big())
                                .toList(),
                        Arrays.toString(FACTORS),
                        vectors.entrySet().stream()
                                .map(vector -> '"' + vector.getKey() + "\": " + vector.getValue().scale)
                                .collect(Collectors.joining(", ")));
        files.put("ckks-facts", facts.getBytes(UTF_8));
        return files;
    }

    static double[] values(long seed) {
        return new Random(seed).doubles(PARAMETERS.slots(), -4, 4).toArray();
    }

    private static byte[] words(CkksCiphertext vector) {
        return Bits.toBytes(Stream.of(vector.c0, vector.c1)
                .flatMapToLong(part -> IntStream.range(0, part.base().size())
                        .boxed()
                        .flatMapToLong(limb -> Arrays.stream(part.coefficients(limb))
                                .mapToLong(value -> Math.floorMod(
                                        (long) value, part.modulus(limb).big().longValue()))))
                .toArray());
    }
}
