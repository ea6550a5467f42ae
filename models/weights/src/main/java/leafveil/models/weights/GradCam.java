package leafveil.models.weights;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.Stage;
import leafveil.models.spec.Taxonomy;

/**
 * Grad-CAM at a model's last activations. It weighs each channel by the mean gradient of a class's score, and as the
 * scores are linear in those activations, that is the sum of the classifier's weights on the channel, for any input.
 */
public final class GradCam {
    private GradCam() {}

    /** The weights of {@link DelphiModelSpec#mapStage}. A map is scaled to its own peak, so each class can fill the range. */
    public static Weights weights(Model model, Stage maps) {
        int last = model.plan().stages().size() - 1;
        int most = (1 << (maps.weightBits() - 1)) - 1;
        int[][] filters = new int[maps.channels()][];
        var taxonomy = new Taxonomy(model.metadata());
        IntFunction<long[]> gradientsOf = label -> gradients(
                model.plan().stages().getLast(),
                model.weights(last).filter(label),
                maps.convs().getFirst());
        for (int label = 0; label < filters.length; label++) {
            long[] gradients = gradientsOf.apply(label);
            // On the whole photo, a class's own gradient would light up the leaf. Less that of the healthy class, it
            // shows the lesions.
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
                .mapToObj(sum -> (int) (((long) Math.max(0, sum) << ModelOutput.MAP_BITS) / (peak + 1)))
                .toList();
    }

    private static long[] gradients(Stage scores, int[] filter, ConvSpec activations) {
        long[] gradients = new long[activations.channels()];
        int first = 0;
        for (ConvSpec conv : scores.convs()) {
            int width = conv.columns().kernel();
            int area = conv.rows().kernel() * width;
            for (int tap = 0; conv.source() == activations.source() && tap < conv.taps(); tap++) {
                if (conv.rows().source(tap % area / width) != ConvAxis.OUTSIDE
                        && conv.columns().source(tap % width) != ConvAxis.OUTSIDE) {
                    gradients[conv.firstChannel() + tap / area] += filter[first + tap];
                }
            }
            first += conv.taps();
        }
        return gradients;
    }
}
