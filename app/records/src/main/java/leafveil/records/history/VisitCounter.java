package leafveil.records.history;

import java.time.LocalDate;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import leafveil.models.spec.Health;
import leafveil.models.spec.Urgency;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.Finding;
import leafveil.sdk.diagnosis.PlantVerdict;
import org.jspecify.annotations.Nullable;

/** Counts the plants of one visit. A plant has each ailment of its leaves, and is healthy only if its verdict is. */
final class VisitCounter {
    /** What counting needs of a record. */
    record Leaf(
            Outcome outcome,
            @Nullable String crop,
            @Nullable String label,
            Health health,
            @Nullable Double severity) implements Finding {
        @Override
        public Diagnosis.Status status() {
            return outcome.needsLook() ? Diagnosis.Status.UNSURE : Diagnosis.Status.DIAGNOSED;
        }
    }

    private final Map<String, Integer> judged = new HashMap<>();
    private final Map<Ailment, Integer> plantsWith = new HashMap<>();
    private final Map<Ailment, DoubleSummaryStatistics> severities = new HashMap<>();
    private int sick;
    private int healthy;
    private int unsure;

    void add(List<Leaf> plant) {
        Set<Ailment> ailments = new HashSet<>();
        Set<String> crops = new HashSet<>();
        for (Leaf leaf : plant) {
            if (leaf.outcome == Outcome.SICK) {
                var ailment = new Ailment(Objects.requireNonNull(leaf.crop), Objects.requireNonNull(leaf.label));
                ailments.add(ailment);
                crops.add(ailment.crop());
                if (leaf.severity != null) {
                    severities
                            .computeIfAbsent(ailment, _ -> new DoubleSummaryStatistics())
                            .accept(leaf.severity);
                }
            }
        }
        Finding verdict = plant.size() == 1 ? plant.getFirst() : PlantVerdict.of(plant);
        if (!ailments.isEmpty()) {
            sick++;
        } else if (verdict.status() == Diagnosis.Status.DIAGNOSED) {
            healthy++;
            crops.add(Objects.requireNonNull(verdict.crop()));
        } else {
            unsure++;
        }
        ailments.forEach(ailment -> plantsWith.merge(ailment, 1, Integer::sum));
        crops.forEach(crop -> judged.merge(crop, 1, Integer::sum));
    }

    Visit on(LocalDate date, Map<Ailment, Urgency> urgencies) {
        return new Visit(
                date,
                sick,
                healthy,
                unsure,
                judged,
                plantsWith.entrySet().stream()
                        .map(each -> incidence(
                                each.getKey(),
                                urgencies.getOrDefault(each.getKey(), Urgency.UNSTATED),
                                each.getValue()))
                        .sorted(Incidence.PRESSING_FIRST
                                .thenComparing(each -> each.ailment().label())
                                .thenComparing(each -> each.ailment().crop()))
                        .toList());
    }

    private Incidence incidence(Ailment ailment, Urgency urgency, int plants) {
        DoubleSummaryStatistics severity = severities.get(ailment);
        return new Incidence(
                ailment,
                urgency,
                plants,
                Objects.requireNonNull(judged.get(ailment.crop())),
                severity == null ? null : severity.getAverage());
    }
}
