package leafveil.records.history;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Counts a visit when it is first asked for, since a list of fields shows only the last of each. */
final class LazyVisits extends AbstractList<Visit> {
    private final List<Supplier<Visit>> counters;
    private final Map<Integer, Visit> counted = new ConcurrentHashMap<>();

    LazyVisits(List<Supplier<Visit>> counters) {
        this.counters = counters;
    }

    @Override
    public Visit get(int index) {
        return counted.computeIfAbsent(index, _ -> counters.get(index).get());
    }

    @Override
    public int size() {
        return counters.size();
    }
}
