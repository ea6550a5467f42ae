package leafveil.records.history;

import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A field and its visits, the oldest first.
 *
 * @param name empty for the photos that have no field
 */
public record FieldHistory(String name, List<Visit> visits) {
    /** All that were ever found here, those of the latest visit first. */
    public List<Ailment> ailments() {
        return visits.reversed().stream()
                .flatMap(visit -> visit.ailments().stream())
                .map(Incidence::ailment)
                .distinct()
                .toList();
    }

    /** At each visit that judged a plant of its crop. */
    public NavigableMap<LocalDate, Incidence> trend(Ailment ailment) {
        NavigableMap<LocalDate, Incidence> trend = new TreeMap<>();
        visits.forEach(visit -> visit.incidenceOf(ailment).ifPresent(found -> trend.put(visit.date(), found)));
        return trend;
    }
}
