package leafveil.models.compiler;

import leafveil.models.spec.Shape;

/** The places that a convolution or a pool reads. */
public record Window(WindowAxis rows, WindowAxis columns) {
    public static final Window POINT = square(1, 1);

    public static Window square(int kernel, int stride) {
        return dilated(kernel, stride, 1);
    }

    public static Window dilated(int kernel, int stride, int dilation) {
        WindowAxis axis = WindowAxis.centred(kernel, stride, dilation);
        return new Window(axis, axis);
    }

    /** One window over all of a map. */
    public static Window whole(Shape shape) {
        return new Window(new WindowAxis(shape.height(), 1, 1, 0, 0), new WindowAxis(shape.width(), 1, 1, 0, 0));
    }

    public int taps() {
        return rows.kernel() * columns.kernel();
    }

    public Shape outputOf(Shape input, int channels) {
        return new Shape(channels, rows.outputs(input.height()), columns.outputs(input.width()));
    }
}
