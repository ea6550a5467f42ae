package leafveil.models.training.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leafveil.models.spec.ModelMetadata;

/** Draws each epoch's batches, from the seed and the epoch alone. */
public final class BatchSampler {
    private static final int BATCH = 128;

    /** Augmenting a leaf costs more than learning from it, so a run makes about this many views of each. */
    private static final int VIEWS = 15;

    private static final int MIN_EPOCHS_PER_VIEW = 3;

    /** An epoch has at most this many examples that are not of the crop, for each that is. */
    private static final double OTHERS_FRACTION = 0.16;

    /** A small crop still gets this many, or as many as it has of its own, since other crops are no less varied for it. */
    private static final int MIN_OTHERS = 1500;
    /** The other crops' photos are sampled seldom, so their views are reused this many times as long. */
    private static final int OTHERS_STRETCH = 3;

    private final TrainingData data;
    private final long seed;
    private final List<Integer> labels;
    private final int other;
    private final int epochsPerView;
    private final Map<Integer, List<Integer>> examplesByClass;
    private final Sample[] views;
    private final int[] viewNumbers;

    public BatchSampler(TrainingData data, int epochs, long seed) {
        this.data = data;
        this.seed = seed;
        labels = data.labels();
        other = data.classes().indexOf(ModelMetadata.OTHER);
        epochsPerView = Math.max(MIN_EPOCHS_PER_VIEW, Math.ceilDiv(epochs, VIEWS));
        examplesByClass = IntStream.range(0, labels.size())
                .boxed()
                .collect(Collectors.groupingBy(labels::get, TreeMap::new, Collectors.toList()));
        views = new Sample[labels.size()];
        viewNumbers = new int[labels.size()];
        Arrays.fill(viewNumbers, -1);
    }

    public int stepsPerEpoch() {
        return Math.ceilDiv(
                examplesByClass.keySet().stream().mapToInt(this::quota).sum(), BATCH);
    }

    /** Oversamples a class under the mean size, to the geometric mean of its size and the mean. */
    private int quota(int label) {
        int size = examplesByClass.getOrDefault(label, List.of()).size();
        int own = labels.size() - examplesByClass.getOrDefault(other, List.of()).size();
        double mean = (double) own / (data.classes().size() - (other < 0 ? 0 : 1));
        return label == other
                ? Math.min(size, Math.max((int) Math.ceil(OTHERS_FRACTION * own), Math.min(own, MIN_OTHERS)))
                : Math.max(size, (int) Math.sqrt(mean * size));
    }

    public List<List<Sample>> batches(int epoch) {
        var random = new Random(seed * 1_000_003 + epoch);
        List<Integer> order = new ArrayList<>();
        examplesByClass.forEach((label, examples) -> {
            List<Integer> shuffled = new ArrayList<>(examples);
            Collections.shuffle(shuffled, random);
            IntStream.range(0, quota(label)).forEach(i -> order.add(shuffled.get(i % shuffled.size())));
        });
        Collections.shuffle(order, random);
        List.copyOf(Set.copyOf(order)).parallelStream().forEach(example -> refresh(example, epoch));
        List<Sample> samples = order.stream().map(example -> views[example]).toList();
        int steps = stepsPerEpoch();
        return IntStream.range(0, steps)
                .mapToObj(i -> samples.subList(
                        (int) ((long) i * samples.size() / steps), (int) ((i + 1L) * samples.size() / steps)))
                .toList();
    }

    /** Views expire in turns, so that each epoch has some that are new. */
    private void refresh(int example, int epoch) {
        int span = epochsPerView * (labels.get(example) == other ? OTHERS_STRETCH : 1);
        int number = (epoch + example % span) / span;
        if (viewNumbers[example] != number) {
            views[example] = data.view(example, number);
            viewNumbers[example] = number;
        }
    }
}
