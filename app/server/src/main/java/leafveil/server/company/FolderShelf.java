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
import leafveil.inference.ServedModel;
import leafveil.inference.linear.CircuitPrivacy;
import leafveil.inference.wire.Listing;
import leafveil.models.PrivateFolder;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Release;
import leafveil.models.plan.Terms;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;
import leafveil.models.zoo.Zoo;
import leafveil.server.Shelf;
import org.jspecify.annotations.Nullable;

/**
 * The models named at the start, and the files in the data folder, which win where names clash. A changed file takes over
 * once it reads whole. Requests under way finish on the version that they began with.
 */
final class FolderShelf implements Shelf {
    /** A model as it was read, and what its file looked like at the last try. */
    private record Loaded(String mark, @Nullable Model model) {}

    private final DataFolder data;
    private final List<String> named;
    private final Release release;
    private final Log log;
    private final Map<String, Loaded> loaded = new HashMap<>();
    private volatile SequencedMap<String, ServedModel> served = new LinkedHashMap<>();
    private String lastMarks = "";

    /** With no model named or in the folder, it serves the default one. A model or policy that cannot be read stops the start. */
    FolderShelf(DataFolder data, List<String> named, Release release, Log log) throws IOException {
        this.data = data;
        this.release = release;
        this.log = log;
        PrivateFolder.create(data.models());
        this.named = named.isEmpty() && files().isEmpty() ? List.of(Zoo.DEFAULT) : List.copyOf(named);
        List<IOException> failures = update();
        if (!failures.isEmpty()) {
            throw failures.getFirst();
        }
    }

    @Override
    public List<Listing> listings() {
        return served.values().stream()
                .map(model -> model.terms().plan().identity())
                .map(identity -> new Listing(identity.name(), identity.crop()))
                .toList();
    }

    @Override
    public ServedModel open(String name) throws IOException {
        return Optional.ofNullable(served.get(name)).orElseThrow(() -> new IOException(name + " was withdrawn"));
    }

    @Override
    public boolean isCurrent(String name, ServedModel model) {
        return model.equals(served.get(name));
    }

    /** Looks for changes, and returns what could not be read of them. */
    synchronized List<IOException> update() throws IOException {
        List<String> sources = Stream.concat(named.stream(), files().stream()).toList();
        String marks = Stream.concat(sources.stream(), Stream.of(data.policies().toString()))
                .map(FolderShelf::markOf)
                .collect(Collectors.joining("\n"));
        List<IOException> failures = new ArrayList<>();
        if (!marks.equals(lastMarks)) {
            lastMarks = marks;
            loaded.keySet().retainAll(sources);
            SequencedMap<String, Model> models = new LinkedHashMap<>();
            sources.forEach(source -> load(source, failures)
                    .ifPresent(model -> models.put(model.plan().identity().name(), model)));
            serve(models.values(), policies(failures));
        }
        return failures;
    }

    private Optional<Model> load(String source, List<IOException> failures) {
        Loaded before = loaded.getOrDefault(source, new Loaded("", null));
        String mark = markOf(source);
        Model model = before.model;
        try {
            if (!mark.equals(before.mark)) {
                Model fresh = Zoo.load(source);
                CircuitPrivacy.require(fresh.plan());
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
            return new Policies(Map.of(), Release.LABEL);
        }
    }

    private void serve(Collection<Model> models, Policies policies) {
        SequencedMap<String, ServedModel> next = new LinkedHashMap<>();
        for (Model model : models) {
            Identity identity = model.plan().identity();
            var terms = new Terms(model.plan(), policies.of(identity));
            ServedModel current = served.get(identity.name());
            if (current == null
                    || !current.model().equals(model)
                    || !current.terms().equals(terms)) {
                current = new ServedModel(model, terms.release());
                log.info("model", "model", identity.name(), "release", terms.release());
            }
            next.put(identity.name(), current);
        }
        served.keySet().stream()
                .filter(name -> !next.containsKey(name))
                .forEach(name -> log.info("model-withdrawn", "model", name));
        policies.unused(models.stream().map(model -> model.plan().identity()).toList())
                .forEach(name -> log.warning("policy-for-no-model", "model", name));
        served = next;
    }

    /** Oldest first, so that of two files with one model's name the later is served. */
    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(data.models())) {
            return files.filter(file -> file.toString().endsWith(ModelFile.EXTENSION))
                    .map(file -> Map.entry(file.toString(), file.toFile().lastModified()))
                    .sorted(Map.Entry.<String, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                    .map(Map.Entry::getKey)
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
