package leafveil.records.history;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many photos pass a filter, and how many would if one of its parts were chosen otherwise.
 *
 * @param labels of the sick leaves
 */
public record Totals(
        int photos,
        int needsLook,
        Map<Outcome, Integer> outcomes,
        Map<String, Integer> labels,
        Map<String, Integer> crops,
        Map<String, Integer> fields,
        Map<LocalDate, Integer> dates) {
    /** The photos that are alike in all that is counted. */
    record Group(
            String field, @Nullable String crop, @Nullable String label, Outcome outcome, int photos) {
        private boolean passes(RecordFilter filter) {
            return allows(filter.field(), field)
                    && allows(filter.crop(), crop)
                    && allows(filter.label(), label)
                    && allows(filter.outcome(), outcome)
                    && (outcome.needsLook() || !filter.needsLook());
        }

        private static boolean allows(@Nullable Object wanted, @Nullable Object value) {
            return wanted == null || wanted.equals(value);
        }
    }

    static Totals of(List<Group> groups, RecordFilter filter, Map<LocalDate, Integer> dates) {
        RecordFilter anyResult = filter.withLabel(null).withOutcome(null).withNeedsLook(false);
        return new Totals(
                passing(groups, filter).mapToInt(Group::photos).sum(),
                passing(groups, anyResult.withNeedsLook(true))
                        .mapToInt(Group::photos)
                        .sum(),
                count(groups, anyResult, Group::outcome),
                count(groups, anyResult.withOutcome(Outcome.SICK), Group::label),
                count(groups, filter.withCrop(null), Group::crop),
                count(groups, filter.withField(null), Group::field),
                dates);
    }

    private static Stream<Group> passing(List<Group> groups, RecordFilter filter) {
        return groups.stream().filter(group -> group.passes(filter));
    }

    private static <K> Map<K, Integer> count(
            List<Group> groups, RecordFilter filter, Function<Group, @Nullable K> key) {
        return passing(groups, filter)
                .filter(group -> key.apply(group) != null)
                .collect(Collectors.groupingBy(
                        group -> Objects.requireNonNull(key.apply(group)),
                        TreeMap::new,
                        Collectors.summingInt(Group::photos)));
    }
}
