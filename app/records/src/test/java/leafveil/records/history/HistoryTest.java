package leafveil.records.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.models.spec.Health;
import leafveil.records.Leaves;
import leafveil.records.photos.PhotoSource;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.Explanation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class HistoryTest {
    private Path file;
    private HistoryDatabase database;
    private History history;

    @BeforeEach
    void open(@TempDir Path folder) {
        file = folder.resolve("odd ?name=#%20", "history.sqlite");
        database = new HistoryDatabase(file);
        history = new History(database);
    }

    @AfterEach
    void close() throws IOException {
        database.close();
    }

    @Test
    void leavesBecomeOnePlantWithOneVerdict() throws IOException {
        long sick = Leaves.save(history, "a.jpg", "late-blight");
        long well = Leaves.save(history, "b.jpg", "healthy");
        var details = new PlantDetails(
                "Côte Nord", "'); DROP TABLE plants;--", Leaves.DAY.minusDays(1), "100% wet\nby the ditch");
        history.describe(List.of(sick, well), details);
        database.close();

        PlantRecord plant = history.plants().getFirst();
        assertThat(history.plants()).hasSize(1);
        assertThat(plant.details()).isEqualTo(details);
        assertThat(plant.verdict().label()).isEqualTo("late-blight");
        assertThat(plant.leaves().getFirst())
                .isEqualTo(new SavedLeaf(
                        sick,
                        "a.jpg",
                        "tomato",
                        "tomato-test",
                        Diagnosis.Status.DIAGNOSED,
                        "late-blight",
                        Health.SICK,
                        0.875,
                        0.25,
                        "What to do."));
        assertThat(history.shot(plant.leaves().getFirst()).map()).isEqualTo(Leaves.MAP);
        assertThat(List.of("", "COTE", "late blight  ditch", "2027-01-03", "100%"))
                .allMatch(query -> PlantRecord.search(query).test(plant));
        assertThat(List.of("early", "cote sud", "1%0"))
                .noneMatch(query -> PlantRecord.search(query).test(plant));
    }

    @Test
    void aHistoryOfFormatOneOpensWholeAndTakesALeafOnThePlant() throws IOException {
        Files.createDirectories(file.getParent());
        try (InputStream stored = getClass().getResourceAsStream("format-1.sqlite")) {
            Files.copy(stored, file);
        }
        Diagnosis flat = Leaves.of("bean", Diagnosis.Status.DIAGNOSED, "rust");
        var onThePlant = new Diagnosis(
                flat.status(),
                new Explanation.Confident(),
                flat.model(),
                "rust",
                flat.scores(),
                List.of(),
                null,
                null,
                null,
                null);

        history.save("b.jpg", Leaves.DAY, Leaves.PHOTO, onThePlant);

        PlantRecord old = history.plants().getLast();
        assertThat(history.plants().getFirst().leaves().getFirst().discoloured())
                .isNull();
        assertThat(old.details()).isEqualTo(new PlantDetails("North field", "Row 3", Leaves.DAY, "By the ditch"));
        assertThat(old.leaves())
                .containsExactly(new SavedLeaf(
                        1,
                        "a.jpg",
                        "tomato",
                        "tomato-test",
                        Diagnosis.Status.DIAGNOSED,
                        "early-blight",
                        Health.SICK,
                        0.875,
                        0.25,
                        "What to do."));
        assertThat(history.shot(old.leaves().getFirst()).map()).isEqualTo(Leaves.MAP);
    }

    @Test
    void aRefusedChangeLeavesAllAsItWas() throws IOException {
        long tomato = Leaves.save(history, "a.jpg", "healthy");
        long potato = history.save(
                "b.jpg", Leaves.DAY, Leaves.PHOTO, Leaves.of("potato", Diagnosis.Status.UNSURE, "healthy"));
        List<PlantRecord> before = history.plants();

        assertThatIOException()
                .isThrownBy(() -> history.describe(List.of(tomato, potato), new PlantDetails("x", "", Leaves.DAY, "")))
                .withMessageContaining("one crop");
        assertThat(history.plants()).isEqualTo(before);
    }

    @Test
    void deletingLeavesNoTraceInTheFolder() throws IOException {
        long leaf = Leaves.save(history, "secret-name.jpg", "healthy");
        history.describe(List.of(leaf), new PlantDetails("secret-field", "", Leaves.DAY, "secret-note"));
        assertThat(allBytes()).contains("secret-name", "secret-note", "JFIF");

        history.delete(history.plants());

        assertThat(history.plants()).isEmpty();
        assertThat(allBytes()).doesNotContain("secret", "JFIF");
    }

    @Test
    void aFullDiskLosesNothingThatWasSaved() throws IOException {
        Leaves.save(history, "first.jpg", "healthy");
        List<PlantRecord> before = history.plants();
        // The limit stops at the pages in use, and gives the same error as a full disk.
        database.transaction(() -> database.query("PRAGMA max_page_count = 1", row -> row.getInt(1)));

        assertThatIOException()
                .isThrownBy(() -> history.save(
                        "big.jpg",
                        Leaves.DAY,
                        DrawnLeaf.HEALTHY.draw(512),
                        Leaves.of("tomato", Diagnosis.Status.DIAGNOSED, "healthy")))
                .withMessage("the disk is full");
        assertThat(history.plants()).isEqualTo(before);
        Leaves.save(history, "later.jpg", "healthy");
        assertThat(history.plants()).hasSize(2);
    }

    @Test
    void aKilledProcessLosesNothingThatWasSaved() throws Exception {
        List<Long> confirmed = new ArrayList<>();
        for (int saves : new int[] {3, 10, 20}) {
            Process saver = new ProcessBuilder(
                            ProcessHandle.current().info().command().orElseThrow(),
                            "--enable-native-access=ALL-UNNAMED",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Saver.class.getName(),
                            file.toString())
                    .start();
            saver.inputReader().lines().limit(saves).map(Long::valueOf).forEach(confirmed::add);
            Thread.sleep(saves % 7);
            saver.destroyForcibly().waitFor();
        }

        List<SavedLeaf> leaves = history.plants().stream()
                .flatMap(plant -> plant.leaves().stream())
                .toList();
        assertThat(confirmed).hasSize(33);
        assertThat(leaves).map(SavedLeaf::id).containsAll(confirmed);
        for (SavedLeaf leaf : leaves) {
            assertThat(history.shot(leaf).photo().width()).isEqualTo(Leaves.PHOTO.width());
        }
    }

    @Test
    void aDamagedOrNewerFileIsNamedAndLeftAlone() throws IOException {
        database.transaction(() -> database.update("PRAGMA user_version = 99"));
        database.close();
        assertThatIOException().isThrownBy(history::plants).withMessageContaining("newer Leafveil");

        Files.writeString(file, "not a database, but someone's data".repeat(40));
        assertThatIOException().isThrownBy(history::plants).withMessageContaining("is damaged");
        assertThat(file).content().startsWith("not a database");
    }

    @Test
    void waitingPhotosOutlastTheProgram() throws IOException {
        var photo = new PhotoSource.File(file.resolveSibling("é #1.jpg"));
        try (var backlog = new Backlog(database)) {
            List<Long> ids =
                    backlog.add(List.of(photo, photo, new PhotoSource.Pasted(Leaves.PHOTO)), "pepper", Leaves.DAY);
            backlog.remove(ids.subList(0, 1));
            database.close();

            List<Backlog.Waiting> left = backlog.resume();
            assertThat(left).hasSize(2).first().isEqualTo(new Backlog.Waiting(ids.get(1), photo, "pepper", Leaves.DAY));
            assertThat(left.getLast().source().read().toArgb()).isEqualTo(Leaves.PHOTO.toArgb());
        }
    }

    private String allBytes() throws IOException {
        var all = new StringBuilder();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(file.getParent())) {
            for (Path each : files) {
                all.append(Files.readString(each, StandardCharsets.ISO_8859_1));
            }
        }
        return all.toString();
    }

    /** Saves until it is killed, and prints each id. */
    static final class Saver {
        private Saver() {}

        static void main(String[] args) throws IOException {
            var history = new History(new HistoryDatabase(Path.of(args[0])));
            while (true) {
                System.out.println(Leaves.save(history, "leaf.jpg", "healthy"));
            }
        }
    }
}
