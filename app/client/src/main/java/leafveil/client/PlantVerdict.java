package leafveil.client;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import leafveil.client.Diagnosis.Status;
import leafveil.models.plan.Health;
import leafveil.models.plan.Identity;
import org.jspecify.annotations.Nullable;

/**
 * One verdict for several leaves of a plant. A sick plant has healthy leaves too, so those never outvote a sick one.
 *
 * @param label the best guess, also when unsure, and null where no leaf was judged
 */
public record PlantVerdict(
        Status status, @Nullable String crop, @Nullable String label, Health health, String message, int leaves)
        implements Finding {
    private static final double MAJORITY = 2 / 3.0;

    public static PlantVerdict of(List<? extends Finding> leaves) {
        List<Finding> sure = judged(leaves, Status.DIAGNOSED);
        List<Finding> unsure = judged(leaves, Status.UNSURE);
        int count = leaves.size();
        List<String> crops = sure.stream().map(Finding::crop).distinct().toList();
        if (crops.size() > 1) {
            return new PlantVerdict(
                    Status.UNSURE,
                    null,
                    null,
                    Health.UNKNOWN,
                    "the leaves look like " + String.join(" and ", crops)
                            + "; choose the plant's crop, and diagnose them again",
                    count);
        }
        String tally = tally(sure, count);
        List<Finding> sick =
                sure.stream().filter(leaf -> leaf.health() != Health.HEALTHY).toList();
        if (!sick.isEmpty() && sick.stream().allMatch(leaf -> leaf.health() == Health.SICK)) {
            Finding leading = commonest(sick);
            return votesFor(leading, sick) >= MAJORITY * sick.size()
                    ? like(leading, Status.DIAGNOSED, tally, count)
                    : like(leading, Status.UNSURE, tally + "; the plant may have more than one ailment", count);
        }
        List<Finding> suspects =
                unsure.stream().filter(leaf -> leaf.health() != Health.HEALTHY).toList();
        if (sick.isEmpty() && !suspects.isEmpty()) {
            Finding suspect = commonest(suspects);
            return like(
                    suspect,
                    Status.UNSURE,
                    "a leaf may have " + suspect.label() + "; try one with clearer signs",
                    count);
        }
        if (sure.isEmpty()) {
            String message = "no leaf could be diagnosed";
            return unsure.isEmpty()
                    ? new PlantVerdict(Status.UNSURE, null, null, Health.UNKNOWN, message, count)
                    : like(commonest(unsure), Status.UNSURE, message, count);
        }
        // What is left is, or may be, a verdict of health. A badly damaged leaf is what a model most often fails on.
        Finding leading = commonest(sick.isEmpty() ? sure : sick);
        long doubtful = leaves.stream()
                .filter(leaf -> !Objects.equals(leaf.label(), leading.label()) && leaf.health() != Health.HEALTHY)
                .count();
        return doubtful == 0
                ? like(leading, Status.DIAGNOSED, tally, count)
                : like(
                        leading,
                        Status.UNSURE,
                        tally + "; " + doubtful + (sick.isEmpty() ? " could not be diagnosed, and" : "")
                                + " may be sick",
                        count);
    }

    private static PlantVerdict like(Finding leaf, Status status, String message, int leaves) {
        return new PlantVerdict(status, leaf.crop(), leaf.label(), leaf.health(), message, leaves);
    }

    /** The leaves of one status that a model took for its crop. */
    private static List<Finding> judged(List<? extends Finding> leaves, Status status) {
        return leaves.stream()
                .filter(leaf -> leaf.status() == status && leaf.label() != null && !Identity.OTHER.equals(leaf.label()))
                .map(Finding.class::cast)
                .toList();
    }

    private static SortedMap<String, Long> votes(List<Finding> leaves) {
        return leaves.stream()
                .collect(Collectors.groupingBy(
                        leaf -> Objects.requireNonNull(leaf.label()), TreeMap::new, Collectors.counting()));
    }

    private static long votesFor(Finding leaf, List<Finding> leaves) {
        return votes(leaves).getOrDefault(Objects.requireNonNull(leaf.label()), 0L);
    }

    /** A leaf with the label that most have. */
    private static Finding commonest(List<Finding> leaves) {
        String label = Collections.max(votes(leaves).entrySet(), Map.Entry.comparingByValue())
                .getKey();
        return leaves.stream()
                .filter(leaf -> label.equals(leaf.label()))
                .findFirst()
                .orElseThrow();
    }

    private static String tally(List<Finding> sure, int leaves) {
        return votes(sure).entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(vote -> vote.getKey() + " on " + vote.getValue())
                .collect(Collectors.joining(", ", "of " + leaves + (leaves == 1 ? " leaf: " : " leaves: "), ""));
    }
}
