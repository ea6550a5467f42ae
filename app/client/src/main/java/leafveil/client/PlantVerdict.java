package leafveil.client;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import leafveil.client.Diagnosis.Status;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Taxonomy;
import org.jspecify.annotations.Nullable;

/**
 * One verdict for several leaves of a plant. A sick plant has healthy leaves too, so those never outvote a sick one.
 *
 * @param label the best guess, also when unsure, and null where no leaf was judged
 */
public record PlantVerdict(
        Status status, @Nullable String crop, @Nullable String label, String message, int leaves) implements Finding {
    private static final double MAJORITY = 2 / 3.0;

    public static PlantVerdict of(List<? extends Finding> leaves) {
        Map<String, Long> sure = votes(leaves, Status.DIAGNOSED);
        Map<String, Long> unsure = votes(leaves, Status.UNSURE);
        int count = leaves.size();
        List<String> crops = cropsOf(leaves, Status.DIAGNOSED);
        if (crops.size() > 1) {
            return new PlantVerdict(
                    Status.UNSURE,
                    null,
                    null,
                    "the leaves look like " + String.join(" and ", crops)
                            + "; choose the plant's crop, and diagnose them again",
                    count);
        }
        String crop = Stream.concat(crops.stream(), cropsOf(leaves, Status.UNSURE).stream())
                .findFirst()
                .orElse(null);
        String disease = leading(sure, false);
        if (disease != null) {
            long agreeing = sure.getOrDefault(disease, 0L);
            long sick = sure.entrySet().stream()
                    .filter(vote -> !Taxonomy.isHealthy(vote.getKey()))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            return agreeing >= MAJORITY * sick
                    ? new PlantVerdict(Status.DIAGNOSED, crop, disease, tally(sure, count), count)
                    : new PlantVerdict(
                            Status.UNSURE,
                            crop,
                            disease,
                            tally(sure, count) + "; the plant may have more than one ailment",
                            count);
        }
        String suspected = leading(unsure, false);
        if (suspected != null) {
            return new PlantVerdict(
                    Status.UNSURE,
                    crop,
                    suspected,
                    "a leaf may have " + suspected + "; try one with clearer signs",
                    count);
        }
        String healthy = leading(sure, true);
        if (healthy == null) {
            return new PlantVerdict(Status.UNSURE, crop, leading(unsure, true), "no leaf could be diagnosed", count);
        }
        // A badly damaged leaf is what a model most often fails to recognise.
        long doubtful = leaves.stream()
                .filter(leaf -> leaf.status() != Status.DIAGNOSED && !Objects.equals(leaf.label(), healthy))
                .count();
        return doubtful == 0
                ? new PlantVerdict(Status.DIAGNOSED, crop, healthy, tally(sure, count), count)
                : new PlantVerdict(
                        Status.UNSURE,
                        crop,
                        healthy,
                        tally(sure, count) + "; " + doubtful + " could not be diagnosed, and may be sick",
                        count);
    }

    private static List<String> cropsOf(List<? extends Finding> leaves, Status status) {
        return leaves.stream()
                .filter(leaf -> leaf.status() == status)
                .flatMap(leaf -> Stream.ofNullable(leaf.crop()))
                .distinct()
                .toList();
    }

    private static Map<String, Long> votes(List<? extends Finding> leaves, Status status) {
        return leaves.stream()
                .filter(leaf -> leaf.status() == status)
                .flatMap(leaf -> Stream.ofNullable(leaf.label()))
                .filter(label -> !label.equals(Identity.OTHER))
                .collect(Collectors.groupingBy(label -> label, TreeMap::new, Collectors.counting()));
    }

    private static @Nullable String leading(Map<String, Long> votes, boolean healthy) {
        return votes.entrySet().stream()
                .filter(vote -> Taxonomy.isHealthy(vote.getKey()) == healthy)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    private static String tally(Map<String, Long> votes, int leaves) {
        return votes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(vote -> vote.getKey() + " on " + vote.getValue())
                .collect(Collectors.joining(", ", "of " + leaves + (leaves == 1 ? " leaf: " : " leaves: "), ""));
    }
}
