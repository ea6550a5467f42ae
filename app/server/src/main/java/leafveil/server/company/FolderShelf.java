package leafveil.server.company;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import leafveil.inference.Served;
import leafveil.inference.linear.CircuitPrivacy;
import leafveil.inference.wire.Listing;
import leafveil.models.PrivateFolder;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Release;
import leafveil.models.weights.ClearModel;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;
import leafveil.models.zoo.Zoo;
import leafveil.server.Serving;
import leafveil.server.Shelf;
import org.jspecify.annotations.Nullable;

/**
 * The models named at the start, and the files in the data folder, which win where names clash. An encoder, whose privacy
 * is weaker, must be named. A changed file takes over once it reads whole. Requests under way finish on the version that they began with.
 */
final class FolderShelf implements Shelf {
    /** Served while no model is named or in the folder. The laboratory models are for clients that lack the backbone. */
    private static final List<String> SHIPPED = List.of(Zoo.FIELD, "tomato-sphynx", "potato-seesaw", "pepper-seesaw");

    /** A model as it was read, and what its file looked like at the last try. */
    private record Loaded(String mark, @Nullable ClearModel model) {}

    private final DataFolder data;
    private final List<String> named;
    private final Release release;
    private final Log log;
    private final Map<String, Loaded> loaded = new HashMap<>();
    private volatile SequencedMap<String, Served> served = new LinkedHashMap<>();
    private String lastMarks = "";
    private volatile String preferred = "";

    /**  A model or policy that cannot be read stops the start. */
    FolderShelf(DataFolder data, List<String> named, Release release, Log log) throws IOException {
        this.data = data;
        this.release = release;
        this.log = log;
        PrivateFolder.create(data.models());
        this.named = List.copyOf(named);
        List<IOException> failures = update();
        if (!failures.isEmpty()) {
            throw failures.getFirst();
        }
    }

    @Override
    public List<Listing> listings() {
        return served.values().stream()
                .map(model -> model.profile().identity())
                .map(identity -> Listing.of(identity, identity.name().equals(preferred)))
                .toList();
    }

    @Override
    public Served open(String name) throws IOException {
        return Optional.ofNullable(served.get(name)).orElseThrow(() -> new IOException(name + " was withdrawn"));
    }

    @Override
    public boolean isCurrent(String name, Served model) {
        return model.equals(served.get(name));
    }

    /** Looks for changes, and returns what could not be read of them. */
    synchronized List<IOException> update() throws IOException {
        List<String> own = Stream.concat(named.stream(), files().stream()).toList();
        List<String> sources = own.isEmpty() ? SHIPPED : own;
        List<IOException> failures = new ArrayList<>();
        Policies policies = policies(failures);
        String marks = sources.stream().map(FolderShelf::markOf).collect(Collectors.joining("\n")) + policies;
        marks += failures;
        if (marks.equals(lastMarks)) {
            return List.of();
        }
        lastMarks = marks;
        loaded.keySet().retainAll(sources);
        SequencedMap<String, ClearModel> models = new LinkedHashMap<>();
        for (String source : sources) {
            load(source, failures).ifPresent(model -> {
                if (models.put(model.identity().name(), model) != null) {
                    log.warning("model-shadowed", "model", model.identity().name(), "by", source);
                }
            });
        }
        preferred =
                named.isEmpty() || models.isEmpty() ? "" : models.firstEntry().getKey();
        serve(models.values(), policies, failures);
        return List.copyOf(failures);
    }

    private Optional<ClearModel> load(String source, List<IOException> failures) {
        Loaded before = loaded.getOrDefault(source, new Loaded("", null));
        String mark = markOf(source);
        ClearModel model = before.model;
        try {
            if (!mark.equals(before.mark)) {
                ClearModel fresh = Zoo.open(source);
                if (fresh instanceof Model exact) {
                    CircuitPrivacy.require(exact.plan());
                }
                model = fresh;
            }
        } catch (IOException e) {
            failures.add(e);
        } catch (IllegalArgumentException e) {
            failures.add(new IOException(source + ": " + e.getMessage(), e));
        }
        loaded.put(source, new Loaded(mark, model));
        return Optional.ofNullable(model);
    }

    /** What the owner meant is not known while the file cannot be read, so every model then releases the least. */
    private Policies policies(List<IOException> failures) {
        try {
            return Policies.read(data.policies(), release);
        } catch (IOException e) {
            failures.add(e);
            return Policies.LEAST;
        }
    }

    private void serve(Collection<ClearModel> models, Policies written, List<IOException> failures) {
        // A name that matches nothing may be any model's, misspelt.
        List<String> unused =
                written.unused(models.stream().map(ClearModel::identity).toList());
        unused.forEach(name ->
                log.warning("policy-for-no-model", "model", name, "effect", "every model releases only its label"));
        Policies policies = unused.isEmpty() ? written : Policies.LEAST;
        SequencedMap<String, Served> next = new LinkedHashMap<>();
        for (ClearModel model : models) {
            Identity identity = model.identity();
            Profile terms;
            try {
                terms = model.profile(policies.of(identity));
            } catch (IllegalArgumentException e) {
                failures.add(new IOException(e.getMessage(), e));
                continue;
            }
            Served current = served.get(identity.name());
            if (current == null
                    || !current.model().equals(model)
                    || !current.profile().equals(terms)) {
                current = Serving.of(model, terms.release());
                log.info("model", "model", identity.name(), "release", terms.release());
            }
            next.put(identity.name(), current);
        }
        served.keySet().stream()
                .filter(name -> !next.containsKey(name))
                .forEach(name -> log.info("model-withdrawn", "model", name));

        served = next;
    }

    /** By name, never by time. Of two files with one model's name, the later is served. */
    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(data.models())) {
            return files.filter(file -> file.toString().endsWith(ModelFile.EXTENSION))
                    .map(Path::toString)
                    .sorted()
                    .toList();
        }
    }

    private static String markOf(String source) {
        try {
            return source + Files.readAttributes(Path.of(source), "size,lastModifiedTime,fileKey");
        } catch (IOException _) {
            // A shipped model, or a file that is not there.
            return source;
        }
    }
}
