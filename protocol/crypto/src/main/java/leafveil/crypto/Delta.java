package leafveil.crypto;

/**
 * The free-XOR offset: the garbler's 128-bit secret difference between the two labels of any wire. Its lowest bit is 1.
 */
public final class Delta {
    public static final int BITS = 128;

    private final long low;
    private final long high;

    public Delta(long low, long high) {
        this.low = low | 1;
        this.high = high;
    }

    public static Delta generate() {
        long[] words = Prg.fresh().longs(2);
        return new Delta(words[0], words[1]);
    }

    public long low() {
        return low;
    }

    public long high() {
        return high;
    }

    public int bit(int index) {
        return (int) ((index < Long.SIZE ? low : high) >>> index) & 1;
    }
}
