package leafveil.models.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import leafveil.models.spec.Shape;

/** The wiring of a float network. Training runs it and the compiler fuses it, so the two cannot disagree. */
public final class FloatNetwork {
    public static final int INPUT = 0;

    private final List<Layer> layers = new ArrayList<>();
    private final List<Shape> shapes = new ArrayList<>();
    private final Map<String, Integer> firstBlends = new HashMap<>();
    private ActivationFunction curve = ActivationFunction.RELU;

    public FloatNetwork(Shape input, Layer.Input scaling) {
        layers.add(scaling);
        shapes.add(input);
    }

    /** Appends a layer and returns its index. */
    public int add(Layer layer) {
        shapes.add(outputOf(layer));
        if (layer instanceof Layer.Blend blend) {
            firstBlends.putIfAbsent(blend.choice(), layers.size());
        }
        layers.add(layer);
        return layers.size() - 1;
    }

    /** Appends a dense convolution and its batch norm. */
    public int addNormalised(int from, int channels, Window window) {
        return add(new Layer.Norm(add(new Layer.Conv(from, channels, window))));
    }

    /** What every {@link Layer.Relu} computes. */
    public ActivationFunction curve() {
        return curve;
    }

    public void setActivation(ActivationFunction curve) {
        this.curve = curve;
    }

    public int size() {
        return layers.size();
    }

    public Layer layer(int index) {
        return layers.get(index);
    }

    public Shape shape(int index) {
        return shapes.get(index);
    }

    /** The layer that holds a choice's logits. */
    public int firstBlendOf(String choice) {
        return Objects.requireNonNull(firstBlends.get(choice));
    }

    public int relus() {
        return layers.stream()
                .mapToInt(layer ->
                        layer instanceof Layer.Relu relu ? shape(relu.from()).size() : 0)
                .sum();
    }

    private Shape outputOf(Layer layer) {
        return switch (layer) {
            case Layer.Input _ -> throw new IllegalArgumentException("a network has one input");
            case Layer.Conv conv -> swept(conv.from(), conv.window(), conv.channels());
            case Layer.Pool pool ->
                swept(pool.from(), pool.window(), shape(pool.from()).channels());
            case Layer.Norm norm -> shape(norm.from());
            case Layer.Relu relu -> shape(relu.from());
            case Layer.Sum sum -> common(List.of(sum.left(), sum.right()));
            case Layer.Blend blend -> common(blend.parts());
            case Layer.Concat concat -> {
                Shape first = shape(concat.parts().getFirst());
                int channels = concat.parts().stream()
                        .mapToInt(part -> shape(part).channels())
                        .sum();
                yield new Shape(channels, first.height(), first.width());
            }
            case Layer.Classifier classifier -> new Shape(classifier.classes(), 1, 1);
        };
    }

    private Shape swept(int from, Window window, int channels) {
        Shape input = shape(from);
        int stride = window.rows().stride();
        if (input.height() % stride != 0 || input.width() % stride != 0) {
            throw new IllegalArgumentException("a stride of " + stride + " does not divide " + input);
        }
        return new Shape(channels, input.height() / stride, input.width() / stride);
    }

    private Shape common(List<Integer> parts) {
        List<Shape> distinct = parts.stream()
                .filter(part -> part != Layer.Blend.NOTHING)
                .map(this::shape)
                .distinct()
                .toList();
        if (distinct.size() != 1) {
            throw new IllegalArgumentException("the parts of a sum differ in shape");
        }
        return distinct.getFirst();
    }
}
