package leafveil.models.training.head;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.Taxonomy;
import leafveil.models.training.data.Embedding;
import leafveil.models.weights.Model;

/** Fits, on held-out photos, how the probe and the cells are weighed, how readily an ailment counts as unknown, and the threshold. */
public final class HeadCalibrator {
    /** The cells always count, since the heat map is their gradient. */
    private static final double MIN_CELLS_FRACTION = 0.1;
    /** The fraction of a crop's held-out photos that may be taken for an unknown ailment. */
    private static final double UNKNOWN_FRACTION = 0.01;
    /** The fraction of each folder's photos that may get a diagnosis that is wrong. */
    private static final double WRONG_FRACTION = 0.03;

    private static final double MIN_THRESHOLD = 0.6;
    private static final double MAX_THRESHOLD = 0.99;
    /** Keeps the scores as they were trained, where few photos are held out and all are right. */
    private static final double PRIOR_PHOTOS = 10;

    private record HeadWeights(double probe, double cells) {}

    private HeadCalibrator() {}

    public static Model calibrated(ScoreLayer scores, List<Embedding> heldOut) {
        Collection<List<Embedding>> sets = Embedding.bySet(heldOut).values();
        HeadWeights weights = weights(scores, sets.iterator().next());
        Map<String, Double> offsets =
                unknownOffsets(scores.build(weights.probe, weights.cells, Map.of()), scores.taxonomy(), sets);
        Model model = scores.build(weights.probe, weights.cells, offsets);
        double threshold = sets.stream()
                .mapToDouble(set -> threshold(Prediction.of(model, set)))
                .max()
                .orElseThrow();
        return model.with(new Calibration(
                model.plan().calibration().scoreStep(), Math.clamp(threshold, MIN_THRESHOLD, MAX_THRESHOLD)));
    }

    /**
     * The weights of the probe and the cells that minimise the negative log-likelihood. Their sum is the inverse
     * temperature.
     */
    private static HeadWeights weights(ScoreLayer scores, List<Embedding> views) {
        Model cells = scores.cellsAlone();
        List<double[]> ofCells = views.parallelStream()
                .map(view -> Prediction.logitsOf(cells, view.grid()))
                .toList();
        List<double[]> ofProbe =
                views.parallelStream().map(scores.probe()::logits).toList();
        ToDoubleFunction<HeadWeights> negativeLogLikelihood = weights -> PRIOR_PHOTOS
                        * Math.pow(weights.probe + weights.cells - 1, 2)
                + IntStream.range(0, views.size())
                        .mapToDouble(i -> {
                            double[] logits = ofProbe.get(i).clone();
                            Arrays.setAll(
                                    logits,
                                    label -> weights.probe * logits[label] + weights.cells * ofCells.get(i)[label]);
                            return -Math.log(
                                    Calibration.softmax(logits)[views.get(i).label()]);
                        })
                        .sum();
        return IntStream.rangeClosed(10, 30)
                .boxed()
                .flatMap(probe -> IntStream.range(0, 9)
                        .mapToObj(notch -> new HeadWeights(probe * 0.05, MIN_CELLS_FRACTION + notch * 0.05)))
                .map(weights -> Map.entry(weights, negativeLogLikelihood.applyAsDouble(weights)))
                .min(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    /** For each crop, the offset at which its unknown ailment beats all its others on a small fraction of its photos. */
    private static Map<String, Double> unknownOffsets(
            Model model, Taxonomy taxonomy, Collection<List<Embedding>> sets) {
        Map<String, Double> offsets = new HashMap<>();
        for (List<Embedding> set : sets) {
            set.stream()
                    .collect(Collectors.groupingBy(
                            view -> taxonomy.taxa().get(view.label()).crop()))
                    .forEach((crop, views) -> {
                        double[] leads = views.parallelStream()
                                .mapToDouble(view ->
                                        leadOverUnknown(taxonomy, crop, Prediction.logitsOf(model, taxonomy, view)))
                                .sorted()
                                .toArray();
                        offsets.merge(crop, leads[(int) (UNKNOWN_FRACTION * leads.length)], Math::min);
                    });
        }
        return offsets;
    }

    private static double leadOverUnknown(Taxonomy taxonomy, String crop, double[] logits) {
        List<Taxonomy.Taxon> taxa = taxonomy.taxa();
        double best = IntStream.range(0, logits.length)
                .filter(i -> taxa.get(i).isNamed() && taxa.get(i).crop().equals(crop))
                .mapToDouble(i -> logits[i])
                .max()
                .orElseThrow();
        return best - logits[taxa.indexOf(new Taxonomy.Taxon(crop, Taxonomy.UNKNOWN))];
    }

    private static double threshold(List<Prediction> outcomes) {
        return outcomes.stream()
                .filter(Prediction::misleads)
                .map(outcome -> Math.nextUp(outcome.confidence()))
                .sorted(Comparator.reverseOrder())
                .skip((long) (WRONG_FRACTION * outcomes.size()))
                .findFirst()
                .orElse(0.0);
    }
}
