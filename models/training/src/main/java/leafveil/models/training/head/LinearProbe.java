package leafveil.models.training.head;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import leafveil.io.Progress;
import leafveil.models.spec.Taxonomy;
import leafveil.models.training.data.EmbeddedPhotos;
import leafveil.models.training.data.Embedding;
import leafveil.models.training.learning.Torch;

/** Multinomial logistic regression on the pooled features, with an L2 penalty. */
public final class LinearProbe {
    private static final double PENALTY = 0.1;
    private static final int ITERATIONS = 80;
    /** A group with more views than this counts as the geometric mean of the two numbers. */
    private static final double FULL_GROUP = 200;
    /** A class that has this many views of a kind competes in full for photos of that kind. */
    private static final double KNOWN_KIND = 60;
    /** The input that stands for the bias. */
    private static final float ONE = 0.5f;

    private static final int WIDTH = Standardiser.SIZE + 1;
    private static final int ROWS_PER_BLOCK = 2048;

    private final Standardiser standardiser;
    private final List<LinearScore> scores;

    private LinearProbe(Standardiser standardiser, List<LinearScore> scores) {
        this.standardiser = standardiser;
        this.scores = scores;
    }

    /** Views side by side: their features, their classes and weights, and what is added to their logits in the loss. */
    private record Block(NDArray features, NDArray targets, NDArray offsets) {}

    public static LinearProbe fit(EmbeddedPhotos photos, Progress progress) {
        List<Embedding> views = photos.training();
        int classes = photos.classes().size();
        // More views of the same photos are no more evidence, so a photo's views count as two in all.
        double perView = 2.0 / (1 + photos.views());
        Map<Embedding.Group, Double> sizes =
                views.stream().collect(Collectors.groupingBy(Embedding::group, Collectors.summingDouble(_ -> perView)));
        ToDoubleFunction<Embedding> weightOf =
                view -> Math.min(1, Math.sqrt(FULL_GROUP / sizes.getOrDefault(view.group(), 1.0))) * perView;
        var standardiser = new Standardiser(views, weightOf);
        try (NDManager manager = Torch.newManager()) {
            List<Block> blocks = views.stream()
                    .gather(Gatherers.windowFixed(ROWS_PER_BLOCK))
                    .map(part -> blockOf(manager, part, standardiser, weightOf, sizes, classes))
                    .toList();
            NDArray sharing = sharing(manager, photos.classes(), photos.healthy());
            float[] best = Lbfgs.minimise(
                    (point, gradient) -> loss(blocks, sharing, point, gradient),
                    WIDTH * (int) sharing.size(0),
                    ITERATIONS,
                    done -> progress.advanced("Fitting the probe", done, ITERATIONS));
            float[] byClass =
                    manager.create(best).reshape(WIDTH, -1).matMul(sharing).toFloatArray();
            return new LinearProbe(
                    standardiser,
                    IntStream.range(0, classes)
                            .mapToObj(label -> standardiser.onBytes(
                                    IntStream.range(0, Standardiser.SIZE)
                                            .mapToDouble(i -> byClass[i * classes + label])
                                            .toArray(),
                                    ONE * byClass[Standardiser.SIZE * classes + label]))
                            .toList());
        }
    }

    /**
     * Builds a block with logit adjustment: a class that is rare in field photos, or in laboratory ones, is offset
     * there in the loss. So the kind of photo does not come to predict the class.
     */
    private static Block blockOf(
            NDManager manager,
            List<Embedding> views,
            Standardiser standardiser,
            ToDoubleFunction<Embedding> weightOf,
            Map<Embedding.Group, Double> sizes,
            int classes) {
        float[] features = new float[views.size() * WIDTH];
        float[] targets = new float[views.size() * classes];
        float[] offsets = new float[targets.length];
        for (int row = 0; row < views.size(); row++) {
            Embedding view = views.get(row);
            for (int i = 0; i < WIDTH; i++) {
                features[row * WIDTH + i] = i < Standardiser.SIZE ? (float) standardiser.valueOf(view, i) : ONE;
            }
            targets[row * classes + view.label()] = (float) weightOf.applyAsDouble(view);
            for (int label = 0; label < classes; label++) {
                double seen = sizes.getOrDefault(new Embedding.Group(label, view.onSurface()), 0.0);
                double elsewhere = sizes.getOrDefault(new Embedding.Group(label, !view.onSurface()), 0.0);
                offsets[row * classes + label] =
                        (float) Math.log(Math.min(1, (seen + 1) / Math.min(KNOWN_KIND, elsewhere + 1)));
            }
        }
        return new Block(
                manager.create(features).reshape(-1, WIDTH),
                manager.create(targets).reshape(-1, classes),
                manager.create(offsets).reshape(-1, classes));
    }

    /**
     * The weight sharing, as [part, class]: a class's score is the sum of its own, its crop's, its label's and its
     * health's.
     */
    private static NDArray sharing(NDManager manager, List<String> classes, Set<String> healthy) {
        Map<List<String>, float[]> parts = new LinkedHashMap<>();
        for (int label = 0; label < classes.size(); label++) {
            Taxonomy.Taxon taxon = Taxonomy.Taxon.parse(classes.get(label));
            List<List<String>> keys = new ArrayList<>(List.of(List.of("class", classes.get(label))));
            if (taxon.isNamed()) {
                keys.add(List.of("crop", taxon.crop()));
                keys.add(List.of("label", taxon.label()));
                keys.add(List.of("health", String.valueOf(healthy.contains(classes.get(label)))));
            }
            for (List<String> key : keys) {
                parts.computeIfAbsent(key, _ -> new float[classes.size()])[label] = 1;
            }
        }
        return manager.create(parts.values().toArray(float[][]::new));
    }

    private static double loss(List<Block> blocks, NDArray sharing, float[] point, float[] gradient) {
        try (NDManager step = Torch.newManager()) {
            NDArray parts = step.create(point).reshape(WIDTH, -1);
            NDArray weights = parts.matMul(sharing).transpose();
            NDArray slope = step.zeros(weights.getShape());
            double loss = PENALTY / 2 * parts.square().sum().getFloat();
            // A result belongs to its left operand's manager, so the step borrows what outlives it.
            step.tempAttachAll(sharing);
            for (Block block : blocks) {
                step.tempAttachAll(block.features, block.targets);
                NDArray logShares = block.features
                        .matMul(weights.transpose())
                        .addi(block.offsets)
                        .logSoftmax(1);
                loss -= logShares.mul(block.targets).sum().getFloat();
                NDArray errors = logShares
                        .exp()
                        .muli(block.targets.sum(new int[] {1}, true))
                        .subi(block.targets);
                slope.addi(errors.transpose().matMul(block.features));
            }
            float[] values = slope.transpose()
                    .matMul(sharing.transpose())
                    .addi(parts.mul(PENALTY))
                    .toFloatArray();
            System.arraycopy(values, 0, gradient, 0, values.length);
            return loss;
        }
    }

    Standardiser standardiser() {
        return standardiser;
    }

    /** One for each of the photos' classes. */
    List<LinearScore> scores() {
        return scores;
    }

    double[] logits(Embedding view) {
        return scores.stream().mapToDouble(score -> score.of(view)).toArray();
    }

    public double accuracy(List<Embedding> views) {
        return views.parallelStream()
                .mapToInt(view -> {
                    double[] logits = logits(view);
                    return Arrays.stream(logits).allMatch(logit -> logit <= logits[view.label()]) ? 1 : 0;
                })
                .average()
                .orElseThrow();
    }
}
