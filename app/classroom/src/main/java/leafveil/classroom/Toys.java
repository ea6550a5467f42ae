package leafveil.classroom;

import java.util.Arrays;
import java.util.List;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Axis;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Link;
import leafveil.models.plan.Padding;
import leafveil.models.plan.Shape;
import leafveil.models.weights.Model;
import leafveil.models.weights.Weights;

/** Tiny models, for lessons that need one. */
final class Toys {
    private Toys() {}

    /** One score, which is a weighted sum of the input. */
    static Model linear(Shape input, int[] weights, int bias) {
        var model = new Model.Builder(input);
        model.add(
                List.of(Link.dense(0, input)),
                new Weights(new int[][] {weights}, new int[] {bias}),
                new Activation.None());
        return finished(model);
    }

    /** An activation on each input, with sums of a given width, and then their total. */
    static Model of(Shape input, int ringBits, Activation activation) {
        var model = new Model.Builder(input);
        var point = new Axis(input.width(), 1, 1, 0, 0, Padding.ZERO);
        Shape output = model.add(
                List.of(new Link(0, 1, point, point)),
                new Weights(new int[][] {{1}}, new int[] {1 << (ringBits - 2)}),
                activation);
        int[] ones = new int[output.size()];
        Arrays.fill(ones, 1);
        model.add(
                List.of(Link.dense(1, output)),
                new Weights(new int[][] {ones}, new int[] {1 << (ringBits - 2)}),
                new Activation.None());
        return finished(model);
    }

    private static Model finished(Model.Builder model) {
        return model.build(new Identity("toy", "none", "toy", "random", List.of("score")), 1);
    }
}
