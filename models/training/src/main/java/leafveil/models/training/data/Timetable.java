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
import leafveil.models.plan.Identity;

/** Which shots an epoch shows, and in which batches. That depends on the seed and the epoch alone. */
public final class Timetable {
    private static final int BATCH = 128;

    /** Restaging a leaf costs more than learning from it, so a run makes about this many shots of each. */
    private static final int SHOTS = 15;

    private static final int LEAST_EPOCHS_PER_SHOT = 3;

    /** An epoch has at most this many examples that are not of the crop, for each that is. */
    private static final double OTHERS_SHARE = 0.16;

    /** A small crop still gets this many, or as many as it has of its own, since other crops are no less varied for it. */
    private static final int LEAST_OTHERS = 1500;
    /** Those are seen seldom, so their shots serve this many times as long. */
    private static final int OTHERS_STRETCH = 3;

    private final Syllabus syllabus;
    private final long seed;
    private final List<Integer> labels;
    private final int other;
    private final int epochsPerShot;
    private final Map<Integer, List<Integer>> examplesByClass;
    private final Sample[] shots;
    private final int[] shotNumbers;

    public Timetable(Syllabus syllabus, int epochs, long seed) {
        this.syllabus = syllabus;
        this.seed = seed;
        labels = syllabus.labels();
        other = syllabus.classes().indexOf(Identity.OTHER);
        epochsPerShot = Math.max(LEAST_EPOCHS_PER_SHOT, Math.ceilDiv(epochs, SHOTS));
        examplesByClass = IntStream.range(0, labels.size())
                .boxed()
                .collect(Collectors.groupingBy(labels::get, TreeMap::new, Collectors.toList()));
        shots = new Sample[labels.size()];
        shotNumbers = new int[labels.size()];
        Arrays.fill(shotNumbers, -1);
    }

    public int stepsPerEpoch() {
        return Math.ceilDiv(
                examplesByClass.keySet().stream().mapToInt(this::quota).sum(), BATCH);
    }

    /** A class under the mean size is shown more often: at the geometric mean of its size and the mean. */
    private int quota(int label) {
        int size = examplesByClass.getOrDefault(label, List.of()).size();
        int own = labels.size() - examplesByClass.getOrDefault(other, List.of()).size();
        double mean = (double) own / (syllabus.classes().size() - (other < 0 ? 0 : 1));
        return label == other
                ? Math.min(size, Math.max((int) Math.ceil(OTHERS_SHARE * own), Math.min(own, LEAST_OTHERS)))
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
        List<Sample> samples = order.stream().map(example -> shots[example]).toList();
        int steps = stepsPerEpoch();
        return IntStream.range(0, steps)
                .mapToObj(i -> samples.subList(
                        (int) ((long) i * samples.size() / steps), (int) ((i + 1L) * samples.size() / steps)))
                .toList();
    }

    /** Shots expire in turns, so that each epoch has some that are new. */
    private void refresh(int example, int epoch) {
        int span = epochsPerShot * (labels.get(example) == other ? OTHERS_STRETCH : 1);
        int number = (epoch + example % span) / span;
        if (shotNumbers[example] != number) {
            shots[example] = syllabus.shot(example, number);
            shotNumbers[example] = number;
        }
    }
}
