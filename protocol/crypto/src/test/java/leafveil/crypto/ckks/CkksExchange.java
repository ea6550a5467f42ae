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
import leafveil.crypto.rlwe.Noise;

/** Our side of the exchange with SEAL, from fixed seeds. Ciphertexts are coefficients in little-endian 64-bit words. */
final class CkksExchange {
    static final Chain CHAIN = new Chain(30, 16);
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
        var owner = new Owner(CHAIN, () -> Bits.toBytes(seeds.longs(2)));
        var calculator = new Calculator(CHAIN, owner.publicKeys());
        Encrypted first = calculator.read(owner.encrypt(FIRST));
        Encrypted second = calculator.read(owner.encrypt(SECOND));
        Calculator.Products product = calculator.products(CHAIN.levels());
        product.add(first, second);
        Map<String, Encrypted> vectors = new TreeMap<>(Map.of(
                "first", first,
                "second", second,
                "product", product.total(),
                "weighted", calculator.weighted(List.of(first), _ -> FACTORS),
                "rotated", calculator.rotated(first)));

        Map<String, byte[]> files = new TreeMap<>();
        vectors.forEach((name, vector) -> files.put("ckks-" + name, words(vector)));
        int[] key = Noise.ternary(new Prg(Bits.toBytes(new Prg(new byte[Prg.SEED_BYTES]).longs(2))), Chain.DEGREE);
        files.put(
                "ckks-key",
                Bits.toBytes(Arrays.stream(key).mapToLong(value -> value & 3).toArray()));
        String facts = "{\"primes\": %s, \"factors\": %s, \"scales\": {%s}}"
                .formatted(
                        CHAIN.withSpecial(CHAIN.moduli).stream()
                                .map(modulus -> modulus.prime().big())
                                .toList(),
                        Arrays.toString(FACTORS),
                        vectors.entrySet().stream()
                                .map(vector -> '"' + vector.getKey() + "\": " + vector.getValue().scale)
                                .collect(Collectors.joining(", ")));
        files.put("ckks-facts", facts.getBytes(UTF_8));
        return files;
    }

    static double[] values(long seed) {
        return new Random(seed).doubles(CHAIN.slots(), -4, 4).toArray();
    }

    private static byte[] words(Encrypted vector) {
        return Bits.toBytes(Stream.of(vector.body, vector.mask)
                .flatMapToLong(part -> IntStream.range(0, part.limbs.length)
                        .boxed()
                        .flatMapToLong(limb -> Arrays.stream(part.coefficients(limb))
                                .mapToLong(value -> Math.floorMod(
                                        (long) value, part.primeOf(limb).big().longValue()))))
                .toArray());
    }
}
