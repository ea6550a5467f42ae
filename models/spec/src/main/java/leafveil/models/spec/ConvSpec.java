package leafveil.models.spec;

/**
 * One convolution into a stage.
 *
 * @param source the tensor read: 0 is the model's input, and {@code i + 1} the output of stage {@code i}
 * @param firstChannel the first of the {@code channels} of that tensor that are read
 */
public record ConvSpec(int source, int firstChannel, int channels, ConvAxis rows, ConvAxis columns) {
    public ConvSpec {
        Require.within("a first channel", firstChannel, 0, Shape.MAX_CHANNELS);
        Require.within("a channel count", channels, 1, Shape.MAX_CHANNELS);
        Require.within("a filter's size", (long) channels * rows.kernel() * columns.kernel(), 1, Shape.MAX_VALUES);
    }

    public ConvSpec(int source, int channels, ConvAxis rows, ConvAxis columns) {
        this(source, 0, channels, rows, columns);
    }

    /** A convolution whose one window covers the whole source: a fully connected layer. */
    public static ConvSpec dense(int source, Shape shape) {
        return dense(source, 0, shape);
    }

    /** A fully connected layer on some channels, which have this shape. */
    public static ConvSpec dense(int source, int firstChannel, Shape shape) {
        return new ConvSpec(source, firstChannel, shape.channels(), whole(shape.height()), whole(shape.width()));
    }

    private static ConvAxis whole(int length) {
        return new ConvAxis(length, length, 1, 0, 0, Padding.ZERO);
    }

    public boolean fits(Shape source) {
        return firstChannel + channels <= source.channels()
                && rows.length() == source.height()
                && columns.length() == source.width();
    }

    /** Weights for one output channel. They lie channel by channel and then row by row. */
    public int taps() {
        return channels * rows.kernel() * columns.kernel();
    }
}
