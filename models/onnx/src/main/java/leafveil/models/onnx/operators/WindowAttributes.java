package leafveil.models.onnx.operators;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import leafveil.models.compiler.Window;
import leafveil.models.compiler.WindowAxis;
import leafveil.models.onnx.graph.OnnxNode;
import leafveil.models.spec.Shape;

/** The window of a convolution or a pool, from its node's attributes. */
final class WindowAttributes {
    private static final int MAX_SIDE = 4096;
    private static final List<Integer> ONES = List.of(1, 1);

    private WindowAttributes() {}

    static Window of(OnnxNode node, Shape input, List<Integer> kernel) {
        List<Integer> strides = node.integers("strides", ONES);
        List<Integer> dilations = node.integers("dilations", ONES);
        List<Integer> pads = node.integers("pads", List.of(0, 0, 0, 0));
        String autoPad = node.text("auto_pad", "NOTSET");
        if (kernel.size() != 2 || strides.size() != 2 || dilations.size() != 2 || pads.size() != 4) {
            throw new IllegalArgumentException("only windows of two dimensions are supported");
        }
        if (Stream.of(kernel, strides, dilations).flatMap(List::stream).anyMatch(value -> value < 1 || value > MAX_SIDE)
                || pads.stream().anyMatch(pad -> pad < 0 || pad > MAX_SIDE)) {
            throw new IllegalArgumentException("its kernel, stride, dilation or padding is out of range");
        }
        IntFunction<WindowAxis> sliding = axis -> padded(
                new WindowAxis(
                        kernel.get(axis), strides.get(axis), dilations.get(axis), pads.get(axis), pads.get(axis + 2)),
                autoPad,
                axis == 0 ? input.height() : input.width());
        return new Window(sliding.apply(0), sliding.apply(1));
    }

    private static WindowAxis padded(WindowAxis sliding, String autoPad, int length) {
        int total =
                Math.max(0, (Math.ceilDiv(length, sliding.stride()) - 1) * sliding.stride() + sliding.span() - length);
        return switch (autoPad) {
            case "NOTSET" -> sliding;
            case "VALID" -> withPads(sliding, 0, 0);
            case "SAME_UPPER" -> withPads(sliding, total / 2, total - total / 2);
            case "SAME_LOWER" -> withPads(sliding, total - total / 2, total / 2);
            default -> throw new IllegalArgumentException("auto_pad = " + autoPad + " is not supported");
        };
    }

    /** With a last window that hangs over the padding, if it starts inside the input. */
    static Window roundedUp(Window window, Shape input) {
        return new Window(roundedUp(window.rows(), input.height()), roundedUp(window.columns(), input.width()));
    }

    private static WindowAxis roundedUp(WindowAxis sliding, int length) {
        int start = sliding.outputs(length) * sliding.stride() - sliding.before();
        int after = start + sliding.span() - length;
        return start < length && after - sliding.after() < sliding.stride()
                ? withPads(sliding, sliding.before(), after)
                : sliding;
    }

    private static WindowAxis withPads(WindowAxis sliding, int before, int after) {
        return new WindowAxis(sliding.kernel(), sliding.stride(), sliding.dilation(), before, after);
    }
}
