package leafveil.records.history;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import leafveil.sdk.diagnosis.PlantVerdict;

/** One plant on one day, with one leaf or more. */
public record PlantRecord(long id, PlantDetails details, List<SavedLeaf> leaves) {
    public PlantRecord {
        leaves = List.copyOf(leaves);
    }

    public String crop() {
        return leaves.getFirst().crop();
    }

    public PlantVerdict verdict() {
        return PlantVerdict.of(leaves);
    }

    /** Finds the records that hold every word of a query, whatever the case, accents and hyphens. */
    public static Predicate<PlantRecord> search(String query) {
        List<String> words =
                Pattern.compile("(?U)\\s+").splitAsStream(folded(query)).toList();
        return plant -> query.isBlank() || words.stream().allMatch(folded(plant.allText())::contains);
    }

    private String allText() {
        return Stream.concat(
                        Stream.of(
                                details.field(), details.plant(), details.date().toString(), details.note()),
                        leaves.stream()
                                .flatMap(leaf -> Stream.of(
                                        leaf.name(),
                                        leaf.crop(),
                                        leaf.label(),
                                        leaf.status().toString())))
                .collect(Collectors.joining(" "));
    }

    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{InCombiningDiacriticalMarks}", "")
                .toLowerCase(Locale.ROOT)
                .replace('-', ' ');
    }
}
