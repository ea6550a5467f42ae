package leafveil.classroom.primitives;

import java.util.HexFormat;
import leafveil.crypto.Bits;
import leafveil.crypto.Delta;

/** A wire's 128-bit label. */
public record WireLabel(long low, long high) {
    static WireLabel of(long[] wire) {
        return new WireLabel(wire[0], wire[1]);
    }

    static WireLabel at(byte[] bytes, int block) {
        return new WireLabel(Bits.word(bytes, 2 * block), Bits.word(bytes, 2 * block + 1));
    }

    WireLabel plus(Delta delta) {
        return new WireLabel(low ^ delta.low(), high ^ delta.high());
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
    }
}
