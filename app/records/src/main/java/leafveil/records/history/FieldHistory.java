package leafveil.records.history;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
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

    /** At the last earlier visit that judged its crop. Goes back no further than it must, as a visit is counted only when it is read. */
    public Optional<Map.Entry<LocalDate, Incidence>> before(LocalDate date, Ailment ailment) {
        return visits.reversed().stream()
                .filter(visit -> visit.date().isBefore(date))
                .flatMap(visit -> visit.incidenceOf(ailment).map(found -> Map.entry(visit.date(), found)).stream())
                .findFirst();
    }

    /** What a visit found, the most pressing first, and what the visit before found that is gone. */
    public List<Incidence> foundOrGoneAt(Visit visit) {
        int place = visits.indexOf(visit);
        return new FieldHistory(name, visits.subList(Math.max(0, place - 1), place + 1))
                .ailments().stream()
                        .flatMap(ailment -> visit.incidenceOf(ailment).stream())
                        .toList();
    }
}
