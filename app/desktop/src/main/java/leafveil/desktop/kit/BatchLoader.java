package leafveil.desktop.kit;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Loads values for the cells in view, off the UI thread. Keys that scrolled by are skipped, and only so many values are kept. */
public final class BatchLoader<K, V> {
    private static final int KEPT = 400;

    private final SerialExecutor executor;
    private final int batchSize;
    private final IOFunction<List<K>, Map<K, V>> load;
    private final SequencedMap<ObjectProperty<@Nullable V>, K> followers = new LinkedHashMap<>();
    private final SequencedMap<K, V> kept = new LinkedHashMap<>();
    private final Set<K> upToDate = new HashSet<>();
    private boolean loading;

    /** A key that {@code load} leaves out, or fails on, has no value. */
    public BatchLoader(String name, int batchSize, IOFunction<List<K>, Map<K, V>> load) {
        executor = new SerialExecutor(name);
        this.batchSize = batchSize;
        this.load = load;
    }

    /** The value of whichever key is current, or null until it is loaded. */
    public ObservableValue<@Nullable V> follow(ObservableValue<@Nullable K> key) {
        ObjectProperty<@Nullable V> value = new SimpleObjectProperty<>();
        key.subscribe(now -> {
            followers.remove(value);
            if (now != null) {
                followers.put(value, now);
                loadSoon();
            }
            value.set(now == null ? null : kept.get(now));
        });
        return value;
    }

    /** Loads again what is in view. The old values show meanwhile. */
    public void refresh() {
        upToDate.clear();
        loadSoon();
    }

    /** Waits for the rest of this layout pass, whose cells then share a batch. */
    private void loadSoon() {
        if (!loading) {
            loading = true;
            Platform.runLater(this::loadNext);
        }
    }

    private void loadNext() {
        List<K> keys = followers.values().stream()
                .filter(key -> !upToDate.contains(key))
                .distinct()
                .limit(batchSize)
                .toList();
        loading = !keys.isEmpty();
        if (loading) {
            upToDate.addAll(keys);
            executor.run(() -> load.apply(keys), values -> loaded(keys, values), _ -> loaded(keys, Map.of()));
        }
    }

    private void loaded(List<K> keys, Map<K, V> values) {
        keys.forEach(kept::remove);
        kept.putAll(values);
        while (kept.size() > KEPT) {
            upToDate.remove(kept.pollFirstEntry().getKey());
        }
        // A listener may point another follower elsewhere, so this goes over a copy.
        for (ObjectProperty<@Nullable V> follower : List.copyOf(followers.keySet())) {
            K key = followers.get(follower);
            if (key != null && keys.contains(key)) {
                follower.set(values.get(key));
            }
        }
        loadNext();
    }
}
