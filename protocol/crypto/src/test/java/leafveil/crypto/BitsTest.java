package leafveil.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BitsTest {
    @Property(seed = "1", tries = 300)
    void packingKeepsTheLowBitsAndNothingElse(
            @ForAll @IntRange(min = 1, max = 64) int bits, @ForAll @IntRange(max = 200) int count, @ForAll long seed) {
        long[] values = new Random(seed).longs(count).toArray();
        long[] low = Arrays.stream(values).map(value -> value & -1L >>> -bits).toArray();
        ByteBuffer packed = Bits.wrap(new byte[Bits.packedBytes(count, bits)]);
        ByteBuffer packedLow = Bits.wrap(new byte[packed.capacity()]);
        Bits.pack(packed, values, bits);
        Bits.pack(packedLow, low, bits);

        assertThat(packed.hasRemaining()).isFalse();
        assertThat(packed.flip()).isEqualTo(packedLow.flip());
        assertThat(Bits.unpack(packed, count, bits)).isEqualTo(low);
    }

    /** H and the tag of test case 1 in the GCM specification are AES of the counters 0 and 1 under the zero key. */
    @Test
    void theGeneratorIsAesInCounterMode() {
        byte[] published = HexFormat.of().parseHex("66e94bd4ef8a2c3b884cfa59ca342b2e58e2fccefa7e3061367f1d57a4e7455a");
        var random = new Prg(new byte[Prg.SEED_BYTES]);

        assertThat(random.longs(1)).containsExactly(Bits.word(published, 0));
        assertThat(random.longs(3))
                .containsExactly(Bits.word(published, 1), Bits.word(published, 2), Bits.word(published, 3));
    }

    @Test
    void freshGeneratorsNeverRepeat() {
        assertThat(Prg.fresh().longs(5000))
                .doesNotHaveDuplicates()
                .doesNotContain(Prg.fresh().longs(50));
    }
}
