package leafveil.records.export;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import leafveil.records.history.Ailment;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Fields;
import leafveil.records.history.Incidence;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Visit;
import org.jspecify.annotations.Nullable;

/**
 * What a report is about: each field up to its latest visit among the chosen records. Shares count every plant of a visit,
 * since a share of chosen photos would say nothing of the field.
 */
record Survey(List<FieldHistory> fields) {
    /** A field last seen this long before the newest visit is no longer among the things to do. */
    private static final int CURRENT_DAYS = 30;

    /** An ailment at a field's latest visit, and at the last visit before that judged its crop. */
    record Sighting(String field, LocalDate date, Incidence now, Map.@Nullable Entry<LocalDate, Incidence> before) {
        Ailment ailment() {
            return now.ailment();
        }
    }

    static Survey of(Fields store, RecordFilter chosen) throws IOException {
        Map<String, LocalDate> latest = store.latestVisits(chosen);
        List<FieldHistory> fields = new ArrayList<>();
        for (FieldHistory field :
                store.all(RecordFilter.ALL.withField(chosen.field()).withCrop(chosen.crop()))) {
            LocalDate last = latest.get(field.name());
            if (last != null) {
                fields.add(new FieldHistory(
                        field.name(),
                        field.visits().stream()
                                .filter(visit -> !visit.date().isAfter(last))
                                .toList()));
            }
        }
        fields.sort(Comparator.comparing(
                        (FieldHistory field) -> field.visits().getLast().date(), Comparator.reverseOrder())
                .thenComparing(
                        field -> field.visits().getLast().ailments().stream()
                                .findFirst()
                                .orElse(null),
                        Comparator.nullsLast(Incidence.PRESSING_FIRST)));
        return new Survey(fields);
    }

    Stream<Visit> latestVisits() {
        return fields.stream().map(field -> field.visits().getLast());
    }

    LocalDate newest() {
        return latestVisits().map(Visit::date).max(Comparator.naturalOrder()).orElseThrow();
    }

    boolean isCurrent(LocalDate date) {
        return !date.isBefore(newest().minusDays(CURRENT_DAYS));
    }

    /** Of all fields, the most pressing first. */
    List<Sighting> sightings() {
        LocalDate since = newest().minusDays(CURRENT_DAYS);
        return fields.stream()
                .flatMap(field -> sightingsIn(field).stream())
                .sorted(Comparator.comparing((Sighting each) -> each.date.isBefore(since))
                        .thenComparing(Sighting::now, Incidence.PRESSING_FIRST))
                .toList();
    }

    /** The ailments to act on, the most pressing first, with where each is. */
    Map<Ailment, List<Sighting>> toDo() {
        return sightings().stream()
                .filter(each -> each.now.plants() > 0 && isCurrent(each.date))
                .collect(Collectors.groupingBy(Sighting::ailment, LinkedHashMap::new, Collectors.toList()));
    }

    /** The ailments of the latest visit, and those of the visit before that were not found again. */
    static List<Sighting> sightingsIn(FieldHistory field) {
        Visit latest = field.visits().getLast();
        return field.foundOrGoneAt(latest).stream()
                .map(now -> new Sighting(
                        field.name(),
                        latest.date(),
                        now,
                        // Photos without a field may be from anywhere, so their days cannot be compared.
                        field.name().isEmpty()
                                ? null
                                : field.before(latest.date(), now.ailment()).orElse(null)))
                .filter(each -> each.now.plants() > 0 || each.before != null)
                .sorted(Comparator.comparing(Sighting::now, Incidence.PRESSING_FIRST))
                .toList();
    }
}
