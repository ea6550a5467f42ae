package leafveil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import leafveil.common.Home;
import leafveil.images.decoding.PictureBytes;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.models.zoo.Zoo;
import leafveil.records.history.Edits;
import leafveil.records.history.HistoryDatabase;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Records;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
class RecordsCommandsTest {
    @TempDir
    Path folder;

    @Test
    void theTerminalSavesListsAndExportsTheRecordsThatTheWindowEdits() throws Exception {
        Path photos = Files.createDirectories(folder.resolve("River 2027-01-04"));
        Path sick = Files.write(photos.resolve("a.png"), PictureBytes.png(DrawnLeaf.EARLY_BLIGHT.draw(256)));
        Files.copy(sick, photos.resolve("b.png"));
        Files.write(photos.resolve("c.png"), PictureBytes.png(DrawnLeaf.HEALTHY.draw(256)));

        Run saved =
                run("diagnose", "--clear", "--model", Zoo.FOR_DRAWINGS, "--save", "--plant", "--field", "Top", photos);
        assertThat(saved.err()).contains("Saved 2 photos.", "2027-01-04  Top");

        try (var window = new HistoryDatabase(new Home(folder.resolve("home")).history())) {
            List<Long> ids = new Records(window).ids(RecordFilter.ALL.withText("a.png"));
            new Edits(window).setLabel(ids, null, "Hail");

            Run history = run("history", "--json");
            assertThat(history.objects().getFirst().keySet())
                    .contains("file", "date", "field", "latitude", "longitude", "crop", "label", "note");
            assertThat(history.field("label")).containsExactly("healthy", "hail");
            assertThat(history.field("modelLabel")).containsExactly("healthy", "early-blight");
            assertThat(history.field("plantId"))
                    .containsOnly(history.field("plantId").getFirst());
        }

        Path table = folder.resolve("hail.csv");
        assertThat(run("report", "--label", "hail", "--out", table).out()).contains("1 photo");
        assertThat(table).content(UTF_8).hasLineCount(2).contains("Top", "a.png");
        assertThat(run("dataset", "--out", folder.resolve("data")).status()).isZero();
        assertThat(folder.resolve("data/tomato/hail")).isNotEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"diagnose --field North a.jpg", "report --out a.xlsx", "report", "history --from 4/1/27"})
    void wrongUsageIsRefusedBeforeTheRecordsAreOpened(String line) {
        Run.assertWrongUsage(line);
    }

    private Run run(Object... args) throws IOException, InterruptedException {
        Process process = Run.process(folder.resolve("home"), List.of("-XX:TieredStopAtLevel=1"), args);
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }
}
