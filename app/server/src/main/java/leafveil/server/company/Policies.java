package leafveil.server.company;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import leafveil.models.TextFile;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Release;
import leafveil.models.plan.Taxonomy;

/** The release policy of each model, from lines like {@code tomato-sphynx = label}. A line may name a crop instead. */
record Policies(Map<String, Release> byName, Release otherwise) {
    private static final Pattern LINE = Pattern.compile("(?U)\\s*(.+?)\\s*[=:]\\s*(\\w+)\\s*");

    static Policies read(Path file, Release otherwise) throws IOException {
        Map<String, Release> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> lines = Files.exists(file) ? TextFile.read(file).lines().toList() : List.of();
        if (lines.isEmpty() && Files.exists(file)) {
            // So it looks halfway through a save, or after a failed one.
            throw new IOException(file + " is empty; delete it if no model has a policy of its own");
        }
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).replaceFirst("(^|\\s)#.*", "");
            Matcher parts = LINE.matcher(line);
            Optional<Release> release = Stream.of(Release.values())
                    .filter(each -> parts.matches() && each.name().equalsIgnoreCase(parts.group(2)))
                    .findFirst();
            if (release.isPresent()) {
                byName.merge(parts.group(1), release.get(), (a, b) -> a.includes(b) ? b : a);
            } else if (!line.isBlank()) {
                throw new IOException(file + ", line " + (index + 1) + ": write MODEL = label, scores or explain");
            }
        }
        return new Policies(byName, otherwise);
    }

    /** A model of several crops releases the least that any of them does. */
    Release of(Identity model) {
        Release byCrop = new Taxonomy(model)
                .crops().stream()
                        .map(crop -> byName.getOrDefault(crop, otherwise))
                        .min(Comparator.naturalOrder())
                        .orElseThrow();
        return byName.getOrDefault(model.name(), byCrop);
    }

    /** The names that match none of these models, and so may be misspelt. */
    List<String> unused(Collection<Identity> models) {
        return byName.keySet().stream()
                .filter(name -> models.stream()
                        .noneMatch(model -> name.equalsIgnoreCase(model.name())
                                || new Taxonomy(model).crops().stream().anyMatch(name::equalsIgnoreCase)))
                .toList();
    }
}
