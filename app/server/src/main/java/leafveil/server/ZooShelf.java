package leafveil.server;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import leafveil.inference.Served;
import leafveil.inference.wire.Listing;
import leafveil.models.plan.Release;
import leafveil.models.weights.ClearModel;
import leafveil.models.zoo.Zoo;

/** The shipped models. Each is read when it is first asked for. */
public final class ZooShelf implements Shelf {
    private static final int CLEAR_RUNS = 20;

    private final Release release;
    private final Map<String, ClearModel> read = new HashMap<>();
    private final Map<String, Served> opened = new HashMap<>();

    public ZooShelf(Release release) {
        this.release = release;
    }

    @Override
    public List<Listing> listings() throws IOException {
        List<Listing> listings =
                new ArrayList<>(List.of(Listing.of(model(Zoo.FIELD).identity(), true)));
        Stream.concat(Zoo.LABORATORY.stream(), Stream.of(Zoo.ENCODER).filter(_ -> release.includes(Release.SCORES)))
                .forEach(name ->
                        listings.add(new Listing(name, List.of(Zoo.cropOf(name)), Zoo.LABORATORY_EXTRACTOR, false)));
        return listings;
    }

    /** A model as its owner holds it. */
    public synchronized ClearModel model(String name) throws IOException {
        ClearModel model = read.get(name);
        if (model == null) {
            model = Zoo.open(name);
            read.put(name, model);
        }
        return model;
    }

    @Override
    public synchronized Served open(String name) throws IOException {
        Served served = opened.get(name);
        if (served == null) {
            served = Serving.of(model(name), release);
            opened.put(name, served);
        }
        return served;
    }

    /** Times a model without cryptography, as only its owner can: the best of a few runs, whose input does not matter. */
    public double clearSeconds(String name) throws IOException {
        Served served = open(name);
        long best = Long.MAX_VALUE;
        for (int run = 0; run < CLEAR_RUNS; run++) {
            long start = System.nanoTime();
            served.model().answer(new int[served.profile().input().size()], Release.SCORES);
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e9;
    }
}
