package leafveil.models.onnx;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import leafveil.models.compiler.Affine;
import leafveil.models.compiler.Convolution;
import leafveil.models.compiler.Slide;
import leafveil.models.compiler.Window;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Shape;

/** The pooling operators. */
record Pools(Stages stages) {
    Signal max(Node node) {
        Feature input = node.signal(0).maps();
        // It only orders the second output, which nothing may read.
        node.integer("storage_order", 0);
        Window window = Windows.of(node, input.shape(), node.integers("kernel_shape", List.of()));
        for (Slide slide : List.of(window.rows(), window.columns())) {
            if (slide.dilation() != 1 || Math.max(slide.before(), slide.after()) >= slide.kernel()) {
                throw new IllegalArgumentException("dilations, or pads as wide as the kernel, are not supported");
            }
        }
        return max(input, node.integer("ceil_mode", 0) == 0 ? window : Windows.roundedUp(window, input.shape()));
    }

    /** A window too large for one circuit takes two: down, and then across. */
    private Signal max(Feature input, Window window) {
        Slide still = Window.POINT.rows();
        return Signal.of(
                window.taps() <= Activation.MaxPool.MAX_WINDOW
                        ? input.pooled(window, stages)
                        : input.pooled(new Window(window.rows(), still), stages)
                                .pooled(new Window(still, window.columns()), stages));
    }

    Signal average(Node node) {
        Feature input = node.signal(0).maps();
        Shape shape = input.shape();
        Window padded = Windows.of(node, shape, node.integers("kernel_shape", List.of()));
        Window window = node.integer("ceil_mode", 0) == 0 ? padded : Windows.roundedUp(padded, shape);
        boolean countsPads = node.integer("count_include_pad", 0) != 0;
        Affine means = means(input, window);
        Shape output = means.shape();
        int[] divisors = IntStream.range(0, output.area())
                .map(place -> counted(padded.rows(), place / output.width(), shape.height(), countsPads)
                        * counted(padded.columns(), place % output.width(), shape.width(), countsPads))
                .toArray();
        return Signal.of(new Feature(divided(means.times(_ -> window.taps()), divisors)));
    }

    private Affine means(Feature input, Window window) {
        return input.linearUnder(window, stages)
                .then(Convolution.mean(input.shape().channels(), window));
    }

    private static int counted(Slide slide, int output, int length, boolean countsPads) {
        return (int) IntStream.range(0, slide.kernel())
                .map(tap -> output * slide.stride() + slide.offset(tap))
                .filter(at -> countsPads ? at < length + slide.after() : at >= 0 && at < length)
                .count();
    }

    /**
     * A divisor that changes at the border is no convolution. So each divisor gets a stage, with a bias that shuts its
     * ReLU at all other places.
     */
    private Affine divided(Affine sums, int[] divisors) {
        int[] distinct = Arrays.stream(divisors).distinct().sorted().toArray();
        if (distinct.length == 1) {
            return sums.times(_ -> 1.0 / distinct[0]);
        }
        Range seen = stages.rangeOf(sums);
        double low = Math.min(0, seen.low()) / distinct[0];
        double shut = -4 * (Math.abs(seen.high()) - low);
        return Arrays.stream(distinct)
                .mapToObj(divisor -> sums.times(_ -> 1.0 / divisor)
                        .plusByValue(i -> divisors[i % divisors.length] == divisor ? -low : shut))
                .map(masked -> stages.add(masked, Range.POSITIVE, null))
                .reduce(Affine::plus)
                .orElseThrow()
                .plusByChannel(_ -> low);
    }

    Signal globalMax(Feature input) {
        return max(input, Window.whole(input.shape()));
    }

    Signal globalAverage(Feature input) {
        return Signal.of(new Feature(means(input, Window.whole(input.shape()))));
    }

    /** ReduceMean or ReduceMax over rows and columns, wherever those axes are. */
    Signal reduce(Node node, Function<Feature, Signal> global) {
        Signal input = node.signal(0);
        node.require("noop_with_empty_axes", 0);
        List<Integer> axes = node.integers("axes", 1, List.of()).stream()
                .map(input.dims()::axis)
                .sorted()
                .toList();
        boolean channelsLast = axes.equals(List.of(1, 2));
        if (input.dims().rank() != 4 || !(channelsLast || axes.equals(List.of(2, 3)))) {
            throw new IllegalArgumentException("it must go over the rows and the columns");
        }
        Signal pooled = global.apply((channelsLast ? input.transposed(List.of(0, 3, 1, 2)) : input).maps());
        int channels = pooled.dims().size();
        if (node.integer("keepdims", 1) == 0) {
            return pooled.reshaped(Dims.of(1, channels));
        }
        return channelsLast ? pooled.reshaped(Dims.of(1, 1, 1, channels)) : pooled;
    }
}
