package leafveil.records.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import leafveil.common.wording.Language;
import leafveil.images.folders.ClassLayout;
import leafveil.images.folders.PhotoFiles;
import leafveil.io.Progress;
import leafveil.records.CameraPhotos;
import leafveil.records.Leaves;
import leafveil.records.RecordsFixture;
import leafveil.records.history.Intake;
import leafveil.records.history.RecordFilter;
import leafveil.records.photos.Place;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportsTest extends RecordsFixture {
    private static final Progress CANCELLED = new Progress() {
        @Override
        public void note(String text) {}

        @Override
        public void advanced(String task, int done, int total) {
            throw new CancellationException();
        }
    };

    @ParameterizedTest
    @ValueSource(strings = {"a.pdf", "a.CSV", "a.geojson"})
    void placesCanBeLeftOutAndPathsAlwaysAre(String name) throws IOException {
        fromCamera();

        assertThat(exported(name, true)).contains("123456", "654321").doesNotContain(folder.toString());
        assertThat(exported(name, false)).contains("leaf.jpg").doesNotContain("123456", "654321", "Where the photos");
    }

    @Test
    void geoJsonHasTheLongitudeFirstAndNoGeometryWithoutAPlace() throws IOException {
        fromCamera();
        save("pasted", "healthy");

        JsonArray features = JsonParser.parseString(exported("a.geojson", true))
                .getAsJsonObject()
                .getAsJsonArray("features");

        assertThat(features.get(0).getAsJsonObject().get("geometry").isJsonNull())
                .isTrue();
        assertThat(features.get(1).getAsJsonObject().get("geometry"))
                .hasToString("{\"type\":\"Point\",\"coordinates\":[-75.654321,4.123456]}");
    }

    @Test
    void onlyConfirmedPhotosBecomeClassFoldersAndNoneHasExif() throws IOException {
        edits.confirm(List.of(fromCamera()));
        edits.setLabel(List.of(save("b.jpg", "healthy")), null, "../Hail/wind");
        save("unconfirmed.jpg", "healthy");
        Path data = folder.resolve("data");

        assertThat(exports(true).classFolders(RecordFilter.ALL, data, Progress.NONE))
                .isEqualTo(2);

        assertThat(data.toFile().list()).containsExactly("tomato");
        assertThat(ClassLayout.of(data.resolve("tomato")).photos()).containsOnlyKeys("late-blight", "-hail-wind");
        for (Path photo : PhotoFiles.under(data)) {
            assertThat(Files.readString(photo, ISO_8859_1)).contains("JFIF").doesNotContain("Exif");
        }
        assertThatIOException()
                .isThrownBy(() -> exports(true).classFolders(RecordFilter.ALL, data, Progress.NONE))
                .withMessageContaining("not empty");
    }

    @Test
    void aCancelledOrEmptyExportLeavesAllAsItWas() throws IOException {
        edits.confirm(List.of(save("leaf.jpg", "healthy")));
        Path report = Files.writeString(folder.resolve("report.pdf"), "old");
        Path data = folder.resolve("data");

        assertThatThrownBy(() -> exports(true).write(RecordFilter.ALL, report, CANCELLED))
                .isInstanceOf(CancellationException.class);
        assertThatThrownBy(() -> exports(true).classFolders(RecordFilter.ALL, data, CANCELLED))
                .isInstanceOf(CancellationException.class);
        assertThatIOException()
                .isThrownBy(() -> exports(true).write(RecordFilter.ALL.withField("?"), report, Progress.NONE))
                .withMessageContaining("no such records");
        assertThat(report).hasContent("old");
        assertThat(data).doesNotExist();
    }

    /** At 60 degrees, these are 222 m apart northwards and 111 m eastwards. */
    @Test
    void aMapHasNorthUpAndOneScaleThatItsBarShows() {
        var south = new Place(60, 10);
        var north = new Place(60.002, 10.002);

        MapLayout map = MapLayout.of(List.of(south, north), 400, 222.39);

        assertThat(map.y(north)).isCloseTo(0, within(0.1));
        assertThat(map.x(north) - map.x(south)).isCloseTo(111.2, within(0.1));
        assertThat(map.barMetres()).isEqualTo(100);
        assertThat(map.barLength()).isCloseTo(100, within(0.1));
    }

    private long fromCamera() throws IOException {
        Path photo = CameraPhotos.write(
                folder.resolve("leaf.jpg"), newPicture(), "2027:01:04 09:00:00", 4.123456, -75.654321);
        Intake.Proposal proposal = new Intake(database).propose(List.of(photo), Leaves.DAY, Progress.NONE);
        return save(proposal.batches().getFirst().photos().getFirst(), Leaves.tomato("late-blight"));
    }

    private Exports exports(boolean withPlaces) {
        return new Exports(database, new Exports.Options(Language.ENGLISH, withPlaces, Leaves.DAY));
    }

    private String exported(String name, boolean withPlaces) throws IOException {
        Path out = folder.resolve(name);
        exports(withPlaces).write(RecordFilter.ALL, out, Progress.NONE);
        if (!name.endsWith(".pdf")) {
            return Files.readString(out);
        }
        try (var pdf = Loader.loadPDF(out.toFile())) {
            return new PDFTextStripper().getText(pdf);
        }
    }
}
