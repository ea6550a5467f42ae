package leafveil.models.spec;

/** The extent of a tensor, whose values lie channel by channel and then row by row. */
public record Shape(int channels, int height, int width) {
    static final int MAX_SIDE = 4096;
    static final int MAX_CHANNELS = 1 << 16;
    static final int MAX_VALUES = 1 << 23;

    public Shape {
        Require.within("a channel count", channels, 1, MAX_CHANNELS);
        Require.within("a height", height, 1, MAX_SIDE);
        Require.within("a width", width, 1, MAX_SIDE);
        Require.within("a tensor's size", (long) channels * height * width, 1, MAX_VALUES);
    }

    public int area() {
        return height * width;
    }

    public int size() {
        return channels * area();
    }

    @Override
    public String toString() {
        return height + "x" + width + "x" + channels;
    }
}
