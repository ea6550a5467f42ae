package leafveil.models.onnx;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import leafveil.models.compiler.Slide;
import leafveil.models.compiler.Window;
import leafveil.models.plan.Shape;

/** The window of a convolution or a pool, from its node's attributes. */
final class Windows {
    private static final int MAX_SIDE = 4096;
    private static final List<Integer> ONES = List.of(1, 1);

    private Windows() {}

    static Window of(Node node, Shape input, List<Integer> kernel) {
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
        IntFunction<Slide> slide = axis -> padded(
                new Slide(kernel.get(axis), strides.get(axis), dilations.get(axis), pads.get(axis), pads.get(axis + 2)),
                autoPad,
                axis == 0 ? input.height() : input.width());
        return new Window(slide.apply(0), slide.apply(1));
    }

    private static Slide padded(Slide slide, String autoPad, int length) {
        int total = Math.max(0, (Math.ceilDiv(length, slide.stride()) - 1) * slide.stride() + slide.span() - length);
        return switch (autoPad) {
            case "NOTSET" -> slide;
            case "VALID" -> withPads(slide, 0, 0);
            case "SAME_UPPER" -> withPads(slide, total / 2, total - total / 2);
            case "SAME_LOWER" -> withPads(slide, total - total / 2, total / 2);
            default -> throw new IllegalArgumentException("auto_pad = " + autoPad + " is not supported");
        };
    }

    /** With a last window that hangs over the padding, if it starts inside the input. */
    static Window roundedUp(Window window, Shape input) {
        return new Window(roundedUp(window.rows(), input.height()), roundedUp(window.columns(), input.width()));
    }

    private static Slide roundedUp(Slide slide, int length) {
        int start = slide.outputs(length) * slide.stride() - slide.before();
        int after = start + slide.span() - length;
        return start < length && after - slide.after() < slide.stride()
                ? withPads(slide, slide.before(), after)
                : slide;
    }

    private static Slide withPads(Slide slide, int before, int after) {
        return new Slide(slide.kernel(), slide.stride(), slide.dilation(), before, after);
    }
}
