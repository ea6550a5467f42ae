package leafveil.crypto;

import java.nio.ByteBuffer;

/** Packs values of 1 to 64 bits without gaps, least significant bit first. */
public final class BitWriter {
    private final ByteBuffer out;
    private long word;
    private int filled;

    public BitWriter(ByteBuffer out) {
        this.out = out;
    }

    /** Into an array of its own. */
    public BitWriter(long bits) {
        this(Bits.wrap(new byte[Bits.packedBytes(bits, 1)]));
    }

    public void put(long whole, int bits) {
        long value = whole & -1L >>> -bits;
        word |= value << filled;
        filled += bits;
        if (filled >= Long.SIZE) {
            out.putLong(word);
            filled -= Long.SIZE;
            word = value >>> 1 >>> (bits - filled - 1);
        }
    }

    /** One bit of each value. */
    public void putPlane(long[] values, int bit) {
        for (int first = 0; first < values.length; first += Long.SIZE) {
            int count = Math.min(Long.SIZE, values.length - first);
            long plane = 0;
            for (int i = 0; i < count; i++) {
                plane |= (values[first + i] >>> bit & 1) << i;
            }
            put(plane, count);
        }
    }

    /** Pads to a whole word, and returns the array behind the buffer. */
    @SuppressWarnings("ByteBufferBackingArray") // All buffers here wrap whole arrays.
    public byte[] finish() {
        if (filled > 0) {
            out.putLong(word);
        }
        return out.array();
    }
}
