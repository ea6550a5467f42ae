package leafveil.server.company;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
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

/** The release policy of each model, from lines like {@code tomato-sphynx = label}. A line may name crops, or a list. */
record Policies(Map<String, Release> byName, Release otherwise) {
    static final Policies LEAST = new Policies(Map.of(), Release.LABEL);

    private static final Pattern QUOTES = Pattern.compile("[\"'`\\p{Pi}\\p{Pf}]");
    private static final Pattern LINE = Pattern.compile("(?U)\\s*(.+?)\\s*[=:]\\s*(\\w+)\\s*");

    static Policies read(Path file, Release otherwise) throws IOException {
        Map<String, Release> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        // A link that leads nowhere is a file that cannot be read, and not the lack of one.
        if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
            return new Policies(byName, otherwise);
        }
        List<String> lines = TextFile.read(file).lines().toList();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).replaceFirst("(^|\\s)#.*", "");
            Matcher parts = LINE.matcher(unquoted(line));
            Optional<Release> release = Stream.of(Release.values())
                    .filter(each -> parts.matches() && each.name().equalsIgnoreCase(parts.group(2)))
                    .findFirst();
            if (release.isPresent()) {
                for (String name : parts.group(1).split("(?U)\\s*[,;]\\s*", -1)) {
                    byName.merge(name, release.get(), (a, b) -> a.includes(b) ? b : a);
                }
            } else if (!line.isBlank()) {
                throw new IOException(file + ", line " + (index + 1) + ": write MODEL = label, scores or explain");
            }
        }
        if (byName.isEmpty()) {
            // So it looks halfway through a save, or after a failed one.
            throw new IOException(file + " names no model; delete it if no model has a policy of its own");
        }
        return new Policies(byName, otherwise);
    }

    /** A model of several crops releases the least that any of them does. */
    Release of(Identity model) {
        Release byCrop = new Taxonomy(model)
                .crops().stream()
                        .map(crop -> byName.getOrDefault(unquoted(crop), otherwise))
                        .min(Comparator.naturalOrder())
                        .orElseThrow();
        return byName.getOrDefault(unquoted(model.name()), byCrop);
    }

    /** The names that match none of these models, and so may be misspelt. */
    List<String> unused(Collection<Identity> models) {
        return byName.keySet().stream()
                .filter(name -> models.stream()
                        .noneMatch(model -> Stream.concat(Stream.of(model.name()), new Taxonomy(model).crops().stream())
                                .map(Policies::unquoted)
                                .anyMatch(name::equalsIgnoreCase)))
                .toList();
    }

    private static String unquoted(String text) {
        return QUOTES.matcher(text).replaceAll("");
    }
}
