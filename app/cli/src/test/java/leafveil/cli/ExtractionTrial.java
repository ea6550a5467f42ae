package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leafveil.images.decoding.PhotoException;
import leafveil.images.decoding.PhotoReader;
import leafveil.images.folders.Split;
import leafveil.images.leaf.Inspection;
import leafveil.models.backbone.Backbone;
import leafveil.models.backbone.BackboneFeatures;
import leafveil.models.backbone.BackboneStore;
import leafveil.models.backbone.UserCache;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Taxonomy;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import org.junit.jupiter.api.Test;

/**
 * How many honest answers it takes to copy the default model. The copy is a ridge regression on the public pooled
 * features. It prints the table in docs/security.md, and runs only when it is named.
 */
class ExtractionTrial {
    private static final List<Integer> ANSWERS = List.of(250, 500, 750, 1000, 1500, 2000);
    private static final List<Double> PENALTIES = List.of(0.001, 0.01, 0.1);

    /** A chosen input lies this far from the mean photo towards a real one, where few classes are far behind. */
    private static final double SHRINKING = 0.3;

    private static final double FAR_LOGITS = 7;

    private final Path scouting = Path.of(System.getenv("LEAFVEIL_DATA"), "scouting");
    private final Model model = Zoo.load(Zoo.FIELD);
    private final Taxonomy taxonomy = new Taxonomy(model.metadata());
    private final Backbone backbone = Backbone.load(BackboneStore.standard()).cachedIn(UserCache.features());
    private final List<Path> heldOut = Split.VALIDATION.photosIn(scouting);
    private final List<int[]> heldOutFeatures = featuresOf(heldOut);

    ExtractionTrial() throws IOException {}

    @Test
    void aStricterPolicyTakesMoreAnswers() throws IOException {
        List<Path> training = Split.TRAINING.photosIn(scouting);
        List<Path> pool = new ArrayList<>(IntStream.range(0, training.size() / 2)
                .mapToObj(i -> training.get(2 * i))
                .toList());
        Collections.shuffle(pool, new Random(1));
        List<int[]> photos = featuresOf(pool);
        double[] mean = IntStream.range(0, photos.getFirst().length)
                .mapToDouble(i ->
                        photos.stream().mapToInt(photo -> photo[i]).average().orElseThrow())
                .toArray();
        List<int[]> chosen = photos.stream()
                .map(photo -> IntStream.range(0, mean.length)
                        .map(i -> (int) Math.round(mean[i] + SHRINKING * (photo[i] - mean[i])))
                        .toArray())
                .toList();
        List<double[]> own = heldOutFeatures.stream()
                .map(features -> targetsOf(features, OutputPolicy.EXACT))
                .toList();
        System.out.printf(
                "The model: %.1f%%. Its copies, after %s answers:%n",
                accuracy((label, photo) -> own.get(photo)[label]), ANSWERS);

        Map<OutputPolicy, List<Double>> fromPhotos = copy("photos", photos, mean);
        copy("chosen", chosen, mean);

        assertThat(fromPhotos.get(OutputPolicy.LABEL).getFirst())
                .isLessThan(fromPhotos.get(OutputPolicy.EXACT).getFirst());
    }

    /** The best accuracy over the penalties, for each number of answers. */
    private Map<OutputPolicy, List<Double>> copy(String name, List<int[]> inputs, double[] mean) {
        List<double[]> asked = inputs.stream().map(input -> pooled(input, mean)).toList();
        double[][] gram = KernelRidge.gram(asked, asked);
        double[][] products = KernelRidge.gram(
                heldOutFeatures.stream().map(input -> pooled(input, mean)).toList(), asked);
        double scale = IntStream.range(0, gram.length)
                .mapToDouble(i -> gram[i][i])
                .average()
                .orElseThrow();
        List<List<KernelRidge>> fits = ANSWERS.stream()
                .map(answers -> PENALTIES.parallelStream()
                        .map(penalty -> new KernelRidge(gram, answers, penalty * scale))
                        .toList())
                .toList();

        Map<OutputPolicy, List<Double>> accuracies = new EnumMap<>(OutputPolicy.class);
        for (OutputPolicy policy : List.of(OutputPolicy.LABEL, OutputPolicy.SCORES, OutputPolicy.EXACT)) {
            List<double[]> answers = inputs.parallelStream()
                    .map(input -> targetsOf(input, policy))
                    .toList();
            accuracies.put(
                    policy,
                    fits.stream()
                            .map(ofSize -> ofSize.parallelStream()
                                    .mapToDouble(fit -> accuracyOf(fit, answers, products))
                                    .max()
                                    .orElseThrow())
                            .toList());
            System.out.printf(
                    "| `%s` | %s | %s |%n",
                    policy,
                    name,
                    accuracies.get(policy).stream().map("%.1f%%"::formatted).collect(Collectors.joining(" | ")));
        }
        return accuracies;
    }

    private double accuracyOf(KernelRidge fit, List<double[]> answers, double[][] products) {
        List<double[]> byClass = IntStream.range(0, taxonomy.taxa().size())
                .mapToObj(label -> fit.predict(i -> answers.get(i)[label], products))
                .toList();
        return accuracy((label, photo) -> byClass.get(label)[photo]);
    }

    /** In per cent, of the best class that can be a diagnosis. */
    private double accuracy(ToDoubleBiFunction<Integer, Integer> score) {
        List<Integer> named = IntStream.range(0, taxonomy.taxa().size())
                .filter(label -> taxonomy.taxa().get(label).isNamed())
                .boxed()
                .toList();
        return 100.0
                * IntStream.range(0, heldOut.size())
                        .filter(photo -> {
                            Path path = scouting.relativize(heldOut.get(photo));
                            int best = Collections.max(
                                    named, Comparator.comparingDouble(label -> score.applyAsDouble(label, photo)));
                            return taxonomy.taxa()
                                    .get(best)
                                    .equals(new Taxonomy.Taxon(
                                            path.getName(0).toString(),
                                            path.getName(2).toString()));
                        })
                        .count()
                / heldOut.size();
    }

    /** What an answer says of each class: its logit, or 1 for the label. */
    private double[] targetsOf(int[] features, OutputPolicy policy) {
        ModelOutput answer =
                model.answer(taxonomy.input(features, model.plan().input().area(), ""), policy);
        double step = model.plan().calibration().scoreStep();
        return IntStream.range(0, taxonomy.taxa().size())
                .mapToDouble(label -> switch (policy) {
                    case LABEL -> label == answer.best() ? 1 : 0;
                    case SCORES, EXPLAIN ->
                        Math.max(-FAR_LOGITS, answer.scores().get(label) * step);
                    case EXACT -> answer.scores().get(label) * step;
                })
                .toArray();
    }

    private static double[] pooled(int[] features, double[] mean) {
        return IntStream.range(BackboneFeatures.GRID.size(), features.length)
                .mapToDouble(i -> features[i] - mean[i])
                .toArray();
    }

    private List<int[]> featuresOf(List<Path> photos) {
        return photos.parallelStream()
                .map(photo -> {
                    try {
                        return backbone.extract(Inspection.of(PhotoReader.read(photo)))
                                .values();
                    } catch (PhotoException e) {
                        throw new IllegalStateException(e);
                    }
                })
                .toList();
    }
}
