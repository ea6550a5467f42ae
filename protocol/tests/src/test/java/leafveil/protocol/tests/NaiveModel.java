package leafveil.protocol.tests;

import java.util.ArrayList;
import java.util.List;
import leafveil.models.spec.Activation;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Shape;
import leafveil.models.spec.Stage;
import leafveil.models.weights.Model;

/** A model by its definition, in 64 bits, sharing no arithmetic with the product. */
final class NaiveModel {
    private NaiveModel() {}

    static int[] evaluate(Model model, int[] input) {
        List<int[]> tensors = new ArrayList<>(List.of(input));
        for (int index = 0; index < model.plan().stages().size(); index++) {
            Stage stage = model.plan().stages().get(index);
            Shape shape = stage.sumShape();
            int[] output = new int[shape.size()];
            for (int i = 0; i < output.length; i++) {
                int channel = i / shape.area();
                long sum = model.weights(index).bias(channel, i % shape.area())
                        + sum(
                                stage,
                                model.weights(index).filter(channel),
                                tensors,
                                i % shape.area() / shape.width(),
                                i % shape.width());
                Activation activation = stage.activation();
                output[i] = Math.toIntExact(activated(activation, sum));
            }
            tensors.add(
                    stage.activation() instanceof Activation.MaxPool pool
                            ? pooled(output, pool, stage.shape())
                            : output);
        }
        return tensors.getLast();
    }

    private static long activated(Activation activation, long sum) {
        return switch (activation) {
            case Activation.None _ -> sum;
            case Activation.Relu relu -> Math.min(Math.max(sum, 0) / (1L << relu.shift()), (1L << relu.bits()) - 1);
            case Activation.MaxPool pool -> activated(pool.relu(), sum);
            case Activation.Square square -> {
                double distance = activated(square.relu(), sum) - square.relu().max() / 2.0;
                yield Math.round(Math.scalb(
                        distance * distance - 0.25,
                        square.bits() + 2 - 2 * square.relu().bits()));
            }
            case Activation.Piecewise curve -> {
                double place = Math.scalb(
                        (curve.knots().size() - 1.0) * activated(curve.relu(), sum),
                        -curve.relu().bits());
                double along = place - Math.floor(place);
                yield Math.round((1 - along) * curve.knots().get((int) place)
                        + along * curve.knots().get((int) place + 1));
            }
        };
    }

    private static int[] pooled(int[] values, Activation.MaxPool pool, Shape shape) {
        int height = pool.rows().length();
        int width = pool.columns().length();
        int[] largest = new int[shape.size()];
        for (int i = 0; i < largest.length; i++) {
            for (int tap = 0; tap < pool.rows().kernel() * pool.columns().kernel(); tap++) {
                int y = position(
                        pool.rows(),
                        i % shape.area() / shape.width(),
                        tap / pool.columns().kernel());
                int x = position(
                        pool.columns(), i % shape.width(), tap % pool.columns().kernel());
                if (y >= 0 && y < height && x >= 0 && x < width) {
                    largest[i] = Math.max(largest[i], values[(i / shape.area() * height + y) * width + x]);
                }
            }
        }
        return largest;
    }

    private static long sum(Stage stage, int[] filter, List<int[]> tensors, int row, int column) {
        long sum = 0;
        int next = 0;
        for (ConvSpec conv : stage.convs()) {
            int height = conv.rows().length();
            int width = conv.columns().length();
            for (int tap = 0; tap < conv.taps(); tap++) {
                int channel = conv.firstChannel()
                        + tap / conv.columns().kernel() / conv.rows().kernel();
                int y = position(
                        conv.rows(),
                        row,
                        tap / conv.columns().kernel() % conv.rows().kernel());
                int x = position(conv.columns(), column, tap % conv.columns().kernel());
                long weight = filter[next++];
                if (y >= 0 && y < height && x >= 0 && x < width) {
                    sum += weight * tensors.get(conv.source())[(channel * height + y) * width + x];
                }
            }
        }
        return sum;
    }

    private static int position(ConvAxis axis, int output, int tap) {
        int position = output * axis.stride() + tap - axis.padBefore();
        return axis.padding() == Padding.CIRCULAR ? (position + 1000 * axis.length()) % axis.length() : position;
    }
}
