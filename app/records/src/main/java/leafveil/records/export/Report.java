package leafveil.records.export;

import java.io.IOException;
import java.nio.file.Path;
import java.text.MessageFormat;
import java.time.LocalDate;
import java.util.List;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import leafveil.common.wording.Explanations;
import leafveil.common.wording.Formats;
import leafveil.records.history.History;
import leafveil.records.history.PlantDetails;
import leafveil.records.history.PlantRecord;
import leafveil.records.history.SavedLeaf;
import leafveil.records.pdf.PdfPages;
import leafveil.records.pdf.TextStyle;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.Finding;
import leafveil.sdk.diagnosis.PlantVerdict;

/** Plants as a PDF to hand to an adviser, with each leaf's photo and heat map. */
public final class Report {
    public static final int MAX_LEAVES = 5000;

    private static final ResourceBundle WORDS = ResourceBundle.getBundle("leafveil.records.export.old");
    private static final int PICTURE_PIXELS = 320;
    private static final float PICTURE_POINTS = 120;

    private final History history;
    private final PdfPages pages;

    private Report(History history, PdfPages pages) {
        this.history = history;
        this.pages = pages;
    }

    /** {@code leafDone} runs after each leaf, and may throw to stop with nothing written. */
    public static void write(History history, List<PlantRecord> plants, LocalDate today, Path file, Runnable leafDone)
            throws IOException {
        int leaves = plants.stream().mapToInt(plant -> plant.leaves().size()).sum();
        if (leaves > MAX_LEAVES) {
            throw new IOException(words("tooMany", leaves, MAX_LEAVES));
        }
        try (var pages = new PdfPages(words("title"))) {
            pages.paragraph(words("title"), TextStyle.PLAIN);
            pages.paragraph(words("summary", today.toString(), plants.size(), leaves), TextStyle.PLAIN);
            pages.paragraph(words("caution"), TextStyle.PLAIN);
            var report = new Report(history, pages);
            for (PlantRecord plant : plants) {
                report.add(plant, leafDone);
            }
            pages.save(file);
        }
    }

    private void add(PlantRecord plant, Runnable leafDone) throws IOException {
        PlantDetails details = plant.details();
        PlantVerdict verdict = plant.verdict();
        pages.keepTogether(PICTURE_POINTS + 100);
        pages.rule();
        pages.paragraph(headline(verdict), TextStyle.PLAIN);
        pages.paragraph(
                Stream.of(
                                details.date().toString(),
                                Formats.title(plant.crop()),
                                given("field", details.field()),
                                given("plant", details.plant()))
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining("   ·   ")),
                TextStyle.PLAIN);
        pages.paragraph(plant.leaves().size() > 1 ? words("verdict", Explanations.of(verdict)) : "", TextStyle.PLAIN);
        pages.paragraph(given("note", details.note()), TextStyle.PLAIN);
        for (SavedLeaf leaf : plant.leaves()) {
            add(leaf);
            leafDone.run();
        }
        String advice = plant.leaves().stream()
                .filter(leaf -> verdict.status() == Diagnosis.Status.DIAGNOSED
                        && leaf.label().equals(verdict.label()))
                .map(SavedLeaf::advice)
                .findFirst()
                .orElse("");
        pages.paragraph(advice.isEmpty() ? "" : "\n" + advice, TextStyle.PLAIN);
    }

    private void add(SavedLeaf leaf) throws IOException {
        pages.picture(history.shot(leaf).photo().within(PICTURE_PIXELS), PICTURE_POINTS);
        pages.paragraph(headline(leaf) + ", " + leaf.name(), TextStyle.PLAIN);
    }

    private static String headline(Finding finding) {
        String label = finding.label();
        if (label == null) {
            return words("unsure");
        }
        return finding.status() == Diagnosis.Status.DIAGNOSED
                ? Formats.title(label)
                : words("perhaps", Formats.title(label));
    }

    private static String given(String key, String text) {
        return text.isEmpty() ? "" : words(key, text);
    }

    private static String words(String key, Object... arguments) {
        return MessageFormat.format(WORDS.getString(key), arguments);
    }
}
