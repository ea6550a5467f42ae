package leafveil.classroom.primitives;

import java.util.HexFormat;
import leafveil.crypto.Bits;

/** A wire's 128-bit label, or another block of that size. */
public record WireLabel(long low, long high) {
    static WireLabel of(long[] wire) {
        return new WireLabel(wire[0], wire[1]);
    }

    static WireLabel at(byte[] bytes, int block) {
        return new WireLabel(Bits.word(bytes, 2 * block), Bits.word(bytes, 2 * block + 1));
    }

    WireLabel xor(WireLabel other) {
        return new WireLabel(low ^ other.low, high ^ other.high);
    }

    /** Its first digits. */
    public String tag() {
        return toString().substring(0, 4);
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
    }
}
