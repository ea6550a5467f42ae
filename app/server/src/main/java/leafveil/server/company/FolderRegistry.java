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
import leafveil.io.PrivateFolder;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.ModelSpec;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.ClearModel;
import leafveil.models.weights.ModelFile;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.ServerProtocol;
import leafveil.protocol.api.session.ModelListing;
import leafveil.server.ModelRegistry;
import leafveil.server.ServerProtocols;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The models named at the start, and the files in the data folder, which win where names clash. An encoder, whose privacy
 * is weaker, must be named. A changed file takes over once it reads whole. Requests under way finish on the version that they began with.
 */
final class FolderRegistry implements ModelRegistry {
    private static final Logger LOG = LoggerFactory.getLogger(FolderRegistry.class);
    /** Served while no model is named or in the folder. The laboratory models are for clients that lack the backbone. */
    private static final List<String> SHIPPED = List.of(Zoo.FIELD, "tomato-sphynx", "potato-seesaw", "pepper-seesaw");

    /** A model as it was read, and what its file looked like at the last try. */
    private record Loaded(String mark, @Nullable ClearModel model) {}

    private record Entry(ClearModel model, ServerProtocol protocol) {}

    private final DataFolder data;
    private final List<String> named;
    private final OutputPolicy policy;
    private final Map<String, Loaded> loaded = new HashMap<>();
    private volatile SequencedMap<String, Entry> served = new LinkedHashMap<>();
    private String lastMarks = "";
    private volatile String preferred = "";

    /**  A model or policy that cannot be read stops the start. */
    FolderRegistry(DataFolder data, List<String> named, OutputPolicy policy) throws IOException {
        this.data = data;
        this.policy = policy;
        PrivateFolder.create(data.models());
        this.named = List.copyOf(named);
        List<IOException> failures = update();
        if (!failures.isEmpty()) {
            throw failures.getFirst();
        }
    }

    @Override
    public List<ModelListing> listings() {
        return served.values().stream()
                .map(entry -> entry.model.metadata())
                .map(metadata -> ModelListing.of(metadata, metadata.name().equals(preferred)))
                .toList();
    }

    @Override
    public ServerProtocol open(String name) throws IOException {
        return protocolOf(name).orElseThrow(() -> new IOException(name + " was withdrawn"));
    }

    @Override
    public boolean isCurrent(String name, ServerProtocol model) {
        return protocolOf(name).filter(model::equals).isPresent();
    }

    private Optional<ServerProtocol> protocolOf(String name) {
        return Optional.ofNullable(served.get(name)).map(Entry::protocol);
    }

    /** Looks for changes, and returns what could not be read of them. */
    synchronized List<IOException> update() throws IOException {
        List<String> own = Stream.concat(named.stream(), files().stream()).toList();
        List<String> sources = own.isEmpty() ? SHIPPED : own;
        List<IOException> failures = new ArrayList<>();
        Policies policies = policies(failures);
        String marks = sources.stream().map(FolderRegistry::markOf).collect(Collectors.joining("\n")) + policies;
        marks += failures;
        if (marks.equals(lastMarks)) {
            return List.of();
        }
        lastMarks = marks;
        loaded.keySet().retainAll(sources);
        SequencedMap<String, ClearModel> models = new LinkedHashMap<>();
        for (String source : sources) {
            load(source, failures).ifPresent(model -> {
                if (models.put(model.metadata().name(), model) != null) {
                    LOG.atWarn()
                            .addKeyValue("model", model.metadata().name())
                            .addKeyValue("by", source)
                            .log("model-shadowed");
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
                model = Zoo.open(source);
            }
        } catch (IOException e) {
            failures.add(e);
        }
        loaded.put(source, new Loaded(mark, model));
        return Optional.ofNullable(model);
    }

    /** What the owner meant is not known while the file cannot be read, so every model then releases the least. */
    private Policies policies(List<IOException> failures) {
        try {
            return Policies.read(data.policies(), policy);
        } catch (IOException e) {
            failures.add(e);
            return Policies.LEAST;
        }
    }

    private void serve(Collection<ClearModel> models, Policies written, List<IOException> failures) {
        // A name that matches nothing may be any model's, misspelt.
        List<String> unused =
                written.unused(models.stream().map(ClearModel::metadata).toList());
        unused.forEach(name -> LOG.atWarn()
                .addKeyValue("model", name)
                .addKeyValue("effect", "every model releases only its label")
                .log("policy-for-no-model"));
        Policies policies = unused.isEmpty() ? written : Policies.LEAST;
        SequencedMap<String, Entry> next = new LinkedHashMap<>();
        for (ClearModel model : models) {
            ModelMetadata metadata = model.metadata();
            ModelSpec spec;
            try {
                spec = model.spec(policies.of(metadata));
            } catch (IllegalArgumentException e) {
                failures.add(new IOException(e.getMessage(), e));
                continue;
            }
            Entry current = served.get(metadata.name());
            if (current == null
                    || !current.model().equals(model)
                    || !current.protocol.spec().equals(spec)) {
                current = new Entry(model, ServerProtocols.of(model, spec.policy()));
                LOG.atInfo()
                        .addKeyValue("model", metadata.name())
                        .addKeyValue("release", spec.policy())
                        .log("model");
            }
            next.put(metadata.name(), current);
        }
        served.keySet().stream()
                .filter(name -> !next.containsKey(name))
                .forEach(name -> LOG.atInfo().addKeyValue("model", name).log("model-withdrawn"));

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
