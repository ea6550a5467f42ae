package leafveil.classroom.session;

import java.util.Arrays;
import java.util.List;
import leafveil.models.spec.Activation;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;
import leafveil.models.weights.Weights;

/** Tiny models, for lessons that need one. */
public final class ToyModels {
    private ToyModels() {}

    /** One score, which is a weighted sum of the input. */
    public static Model linear(Shape input, int[] weights, int bias) {
        var model = new Model.Builder(input);
        model.add(
                List.of(ConvSpec.dense(0, input)),
                new Weights(new int[][] {weights}, new int[] {bias}),
                new Activation.None());
        return finished(model);
    }

    /** A ReLU of five bits for each of the filters, and one score from those. */
    public static Model withHiddenLayer(int[][] filters, int[] weights) {
        var input = new Shape(filters[0].length, 1, 1);
        var model = new Model.Builder(input);
        Shape hidden = model.add(
                List.of(ConvSpec.dense(0, input)),
                new Weights(filters, new int[filters.length]),
                new Activation.Relu(0, 5));
        model.add(
                List.of(ConvSpec.dense(1, hidden)),
                new Weights(new int[][] {weights}, new int[1]),
                new Activation.None());
        return finished(model);
    }

    /** An activation on each input, with sums of a given width, and then their total. */
    public static Model of(Shape input, int ringBits, Activation activation) {
        var model = new Model.Builder(input);
        var point = new ConvAxis(input.width(), 1, 1, 0, 0, Padding.ZERO);
        Shape output = model.add(
                List.of(new ConvSpec(0, 1, point, point)),
                new Weights(new int[][] {{1}}, new int[] {1 << (ringBits - 2)}),
                activation);
        int[] ones = new int[output.size()];
        Arrays.fill(ones, 1);
        model.add(
                List.of(ConvSpec.dense(1, output)),
                new Weights(new int[][] {ones}, new int[] {1 << (ringBits - 2)}),
                new Activation.None());
        return finished(model);
    }

    private static Model finished(Model.Builder model) {
        return model.build(new ModelMetadata("toy", "none", "toy", "random", List.of("score")), 1);
    }
}
