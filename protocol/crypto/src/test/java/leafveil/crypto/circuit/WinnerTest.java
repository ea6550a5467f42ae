package leafveil.crypto.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.crypto.Bits;
import leafveil.crypto.Delta;
import leafveil.crypto.Prg;
import leafveil.crypto.garbling.Solo;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Garbled and evaluated, against plain arithmetic, with widths so small that ties and extremes are common. */
class WinnerTest {
    @Property(seed = "1", tries = 400, shrinking = ShrinkingMode.OFF)
    void itOpensTheFirstBestItsLeadAndItsMapAlone(@ForAll long seed) {
        var random = new Random(seed);
        int bits = random.nextInt(2, 8);
        int count = random.nextInt(2, 7);
        int cells = random.nextInt(5);
        var winner = new Winner(count, bits, random.nextInt((1 << bits) + 1), random.nextBoolean(), cells, bits, 4);
        int[] values = random.ints(count * (1L + cells), -1 << (bits - 1), 1 << (bits - 1))
                .toArray();

        int best = IntStream.range(0, count)
                .reduce((a, b) -> values[b] > values[a] ? b : a)
                .orElseThrow();
        boolean leads = IntStream.range(0, count)
                .allMatch(rival -> rival == best || values[best] - values[rival] >= winner.lead());
        int[] map = Arrays.stream(values, count + best * cells, count + (best + 1) * cells)
                .map(cell -> Math.max(0, cell))
                .toArray();
        int peak = Arrays.stream(map).max().orElse(0);
        int[] expected = Stream.of(
                        bitsOf(winner.indexBits(), best),
                        bitsOf(1, leads ? 1 : 0),
                        bitsOf(bits, Arrays.copyOf(values, winner.scoresOpen() ? count : 0)),
                        bitsOf(
                                4,
                                Arrays.stream(map)
                                        .map(cell -> 16 * cell / (peak + 1))
                                        .toArray()))
                .flatMapToInt(Arrays::stream)
                .toArray();

        int[] left = random.ints(values.length).toArray();
        int[] right =
                IntStream.range(0, values.length).map(i -> values[i] - left[i]).toArray();
        assertThat(run(new Solo(winner), bitsOf(bits, left), bitsOf(bits, right)))
                .hasSize(winner.outputBits())
                .isEqualTo(expected);
    }

    private static int[] run(Solo circuit, int[] garblerBits, int[] evaluatorBits) {
        Delta delta = Delta.generate();
        byte[] garblerSeed = Prg.freshSeed();
        byte[] evaluatorSeed = Prg.freshSeed();
        byte[] garbled = circuit.garble(
                delta, garblerSeed, Bits.toWords(circuit.encode(delta, evaluatorSeed, new int[evaluatorBits.length])));
        return circuit.evaluate(
                garbled,
                circuit.encode(delta, garblerSeed, garblerBits),
                Bits.toWords(circuit.encode(delta, evaluatorSeed, evaluatorBits)));
    }

    private static int[] bitsOf(int width, int... numbers) {
        return Arrays.stream(numbers)
                .flatMap(number -> IntStream.range(0, width).map(bit -> number >> bit & 1))
                .toArray();
    }
}
