package leafveil.inference;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import leafveil.inference.backend.Disclosure;
import leafveil.inference.backend.Schedule;
import leafveil.inference.linear.Packing;
import leafveil.inference.wire.Backend;
import leafveil.models.plan.Terms;
import org.jspecify.annotations.Nullable;

/** What both parties work out from the terms alone, each part when it is first needed. Thread-safe. */
public final class Outline {
    private final Terms terms;
    private final Disclosure disclosure;
    private final Map<Backend, Schedule> schedules = new ConcurrentHashMap<>();
    private @Nullable List<Packing> packings;

    public Outline(Terms terms) {
        this.terms = terms;
        disclosure = new Disclosure(terms);
    }

    public Terms terms() {
        return terms;
    }

    public Schedule schedule(Backend backend) {
        return schedules.computeIfAbsent(backend, _ -> new Schedule(terms, backend));
    }

    /** About what an offline phase transfers. */
    public long offlineBytes(Backend backend) {
        return schedule(backend).offlineBytes()
                + packings().stream().mapToLong(Packing::bytes).sum();
    }

    /** One for each of the {@link Terms#linearStages}. */
    synchronized List<Packing> packings() {
        if (packings == null) {
            packings = terms.linearStages().stream().map(Packing::new).toList();
        }
        return packings;
    }

    Disclosure disclosure() {
        return disclosure;
    }

    /** A stage's circuit reads the sums of the linear stages from its own up to this: the release reads the maps too. */
    int linearEnd(int stage) {
        return isLast(stage) ? terms.linearStages().size() : stage + 1;
    }

    /** A party's share of what a stage's circuit reads, from its shares of the sums from that stage on. */
    int[] circuitInput(int stage, List<int[]> sums) {
        return isLast(stage) ? disclosure.inputOf(sums) : sums.getFirst();
    }

    private boolean isLast(int stage) {
        return stage == terms.plan().stages().size() - 1;
    }
}
