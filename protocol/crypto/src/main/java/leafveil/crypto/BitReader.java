package leafveil.crypto;

import java.nio.ByteBuffer;

/** Reads what a {@link BitWriter} packed. */
public final class BitReader {
    private final ByteBuffer in;
    private long word;
    private int left;

    public BitReader(ByteBuffer in) {
        this.in = in;
    }

    public BitReader(byte[] bytes) {
        this(Bits.wrap(bytes));
    }

    public long take(int bits) {
        long value = word;
        if (left >= bits) {
            word >>>= bits;
        } else {
            long next = in.getLong();
            value |= next << left;
            word = next >>> 1 >>> (bits - left - 1);
            left += Long.SIZE;
        }
        left -= bits;
        return value & -1L >>> -bits;
    }
}
