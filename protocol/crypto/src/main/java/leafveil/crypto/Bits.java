package leafveil.crypto;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Numbers in bytes, least significant bit first and without gaps. */
public final class Bits {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bits() {}

    public static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The 64-bit word with this index. */
    public static long word(byte[] bytes, int index) {
        return (long) WORDS.get(bytes, index * Long.BYTES);
    }

    public static void setWord(byte[] bytes, int index, long word) {
        WORDS.set(bytes, index * Long.BYTES, word);
    }

    /** The size of {@code count} packed values, which is a whole number of words. */
    public static int packedBytes(int count, int bits) {
        return Math.toIntExact(Math.ceilDiv((long) count * bits, Long.SIZE) * Long.BYTES);
    }

    /** Writes the low {@code bits} bits of each value; {@code bits} is under 64. */
    public static void pack(ByteBuffer out, long[] values, int bits) {
        long mask = (1L << bits) - 1;
        long word = 0;
        int filled = 0;
        for (long whole : values) {
            long value = whole & mask;
            word |= value << filled;
            filled += bits;
            if (filled >= Long.SIZE) {
                out.putLong(word);
                filled -= Long.SIZE;
                word = value >>> (bits - filled);
            }
        }
        if (filled > 0) {
            out.putLong(word);
        }
    }

    public static long[] unpack(ByteBuffer in, int count, int bits) {
        long mask = (1L << bits) - 1;
        long[] values = new long[count];
        long word = 0;
        int left = 0;
        for (int i = 0; i < count; i++) {
            if (left >= bits) {
                values[i] = word & mask;
                word >>>= bits;
                left -= bits;
            } else {
                long next = in.getLong();
                values[i] = (word | next << left) & mask;
                word = next >>> (bits - left);
                left += Long.SIZE - bits;
            }
        }
        return values;
    }

    public static long signExtend(long value, int bits) {
        return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
    }

    public static int[] toInts(long[] values) {
        int[] ints = new int[values.length];
        for (int i = 0; i < ints.length; i++) {
            ints[i] = (int) values[i];
        }
        return ints;
    }

    public static long[] toLongs(int[] values) {
        long[] longs = new long[values.length];
        for (int i = 0; i < longs.length; i++) {
            longs[i] = values[i];
        }
        return longs;
    }

    public static byte[] toBytes(long[] words) {
        byte[] bytes = new byte[words.length * Long.BYTES];
        wrap(bytes).asLongBuffer().put(words);
        return bytes;
    }

    public static long[] toWords(byte[] bytes) {
        long[] words = new long[bytes.length / Long.BYTES];
        wrap(bytes).asLongBuffer().get(words);
        return words;
    }
}
