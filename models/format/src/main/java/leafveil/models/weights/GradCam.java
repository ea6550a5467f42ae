package leafveil.models.weights;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Axis;
import leafveil.models.plan.Link;
import leafveil.models.plan.Stage;
import leafveil.models.plan.Taxonomy;

/**
 * Grad-CAM at a model's last activations. It weighs each channel by the mean gradient of a class's score, and as the
 * scores are linear in those activations, that is the sum of the classifier's weights on the channel, for any input.
 */
public final class GradCam {
    private GradCam() {}

    /** The weights of {@link Terms#mapStage}. A map is scaled to its own peak, so each class can fill the range. */
    public static Weights weights(Model model, Stage maps) {
        int last = model.plan().stages().size() - 1;
        int most = (1 << (maps.weightBits() - 1)) - 1;
        int[][] filters = new int[maps.channels()][];
        var taxonomy = new Taxonomy(model.identity());
        IntFunction<long[]> gradientsOf = label -> gradients(
                model.plan().stages().getLast(),
                model.weights(last).filter(label),
                maps.links().getFirst());
        for (int label = 0; label < filters.length; label++) {
            long[] gradients = gradientsOf.apply(label);
            // On the whole photo, a score alone would light up the leaf. Against healthy, it shows the lesions.
            int healthy = taxonomy.healthyOf(taxonomy.taxa().get(label).crop()).orElse(label);
            if (taxonomy.isOpenSet() && healthy != label) {
                long[] baseline = gradientsOf.apply(healthy);
                Arrays.setAll(gradients, channel -> gradients[channel] - baseline[channel]);
            }
            double largest = Arrays.stream(gradients).map(Math::abs).reduce(1, Math::max);
            filters[label] = Arrays.stream(gradients)
                    .mapToInt(gradient -> (int) Math.round(gradient * most / largest))
                    .toArray();
        }
        return new Weights(filters, new int[filters.length]);
    }

    /** One class's map in the clear, from all the model's tensors. */
    static List<Integer> map(Model model, Stage maps, List<int[]> tensors, int label) {
        int cells = maps.shape().area();
        int[] sums = Arrays.copyOfRange(weights(model, maps).apply(maps, tensors), label * cells, (label + 1) * cells);
        long peak = Arrays.stream(sums).reduce(0, Math::max);
        return Arrays.stream(sums)
                .mapToObj(sum -> (int) (((long) Math.max(0, sum) << Answer.MAP_BITS) / (peak + 1)))
                .toList();
    }

    private static long[] gradients(Stage scores, int[] filter, Link activations) {
        long[] gradients = new long[activations.channels()];
        int first = 0;
        for (Link link : scores.links()) {
            int width = link.columns().kernel();
            int area = link.rows().kernel() * width;
            for (int tap = 0; link.source() == activations.source() && tap < link.taps(); tap++) {
                if (link.rows().source(tap % area / width) != Axis.OUTSIDE
                        && link.columns().source(tap % width) != Axis.OUTSIDE) {
                    gradients[link.firstChannel() + tap / area] += filter[first + tap];
                }
            }
            first += link.taps();
        }
        return gradients;
    }
}
