package leafveil.server;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import leafveil.inference.ServedModel;
import leafveil.inference.wire.Listing;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;

/** The shipped models. Each is read when it is first asked for. */
public final class ZooShelf implements Shelf {
    private static final int CLEAR_RUNS = 20;

    private final Release release;
    private final Map<String, ServedModel> opened = new HashMap<>();

    public ZooShelf(Release release) {
        this.release = release;
    }

    @Override
    public List<Listing> listings() {
        return Zoo.NAMES.stream()
                .map(name -> new Listing(name, Zoo.cropOf(name)))
                .toList();
    }

    @Override
    public synchronized ServedModel open(String name) throws IOException {
        ServedModel served = opened.get(name);
        if (served == null) {
            served = new ServedModel(Zoo.load(name), release);
            opened.put(name, served);
        }
        return served;
    }

    /** Times a model without cryptography, as only its owner can: the best of a few runs, whose input does not matter. */
    public double clearSeconds(String name) throws IOException {
        Model model = open(name).model();
        long best = Long.MAX_VALUE;
        for (int run = 0; run < CLEAR_RUNS; run++) {
            long start = System.nanoTime();
            model.evaluate(new int[model.plan().input().size()]);
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e9;
    }
}
