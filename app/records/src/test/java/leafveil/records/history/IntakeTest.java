package leafveil.records.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import leafveil.io.Progress;
import leafveil.records.CameraPhotos;
import leafveil.records.Leaves;
import leafveil.records.RecordsFixture;
import leafveil.records.photos.Capture;
import leafveil.records.photos.Exif;
import leafveil.records.photos.Place;
import org.junit.jupiter.api.Test;

class IntakeTest extends RecordsFixture {
    private static final LocalDate TODAY = LocalDate.of(2027, 2, 1);
    private static final Place GATE = new Place(-23.5, -46.6);

    @Test
    void theDateIsTheCamerasOwnDayAndThePlaceHasItsSigns() throws IOException {
        Exif exif = Exif.of(photo("a.jpg", 0));

        assertThat(exif.date()).isEqualTo(Leaves.DAY);
        assertThat(exif.place().latitude()).isCloseTo(-23.5, within(1e-6));
        assertThat(exif.place().longitude()).isCloseTo(-46.6, within(1e-6));
    }

    @Test
    void anUnsetClockAndAMissingFixGiveNothing() throws IOException {
        Path unset = CameraPhotos.write(folder.resolve("a.jpg"), newPicture(), "0000:00:00 00:00:00", 0, 0);
        Path beyond = CameraPhotos.write(folder.resolve("b.jpg"), newPicture(), "2027:13:45 00:00:00", 91, 10);

        assertThat(List.of(unset, beyond, Files.writeString(folder.resolve("c.jpg"), "text")))
                .map(Exif::of)
                .containsOnly(new Exif(null, null));
    }

    /** A degree of the equator is 111.195 km on the mean sphere, and half of that at 60 degrees. */
    @Test
    void distancesCrossTheDateLine() {
        assertThat(new Place(60, 179.9995).metresTo(new Place(60, -179.9995))).isCloseTo(55.6, within(0.01));
    }

    @Test
    void aFieldIsNamedByTheNearestFolderThatIsNoCamerasOrDate() throws IOException {
        photo("day/North 2027-01-04/DCIM/100APPLE/a.jpg", 0);
        photo("day/River/2027-01-04/b.jpg", 500);
        Files.writeString(folder.resolve("day/River/2027-01-04/notes.txt"), "wet");
        Files.writeString(
                Files.createDirectories(folder.resolve("day/River/20270111")).resolve("c.jpg"), "");

        assertThat(proposed("day"))
                .containsExactly(
                        "North FOLDER 2027-01-04 PHOTO 1",
                        "River FOLDER 2027-01-04 PHOTO 1",
                        "River FOLDER 2027-01-11 FOLDER 1");
    }

    @Test
    void photosNearEarlierOnesTakeTheirFieldAndTheRestAreGroupedByPlace() throws IOException {
        save("old.jpg", "North", Leaves.DAY, GATE, Leaves.tomato("healthy"));
        int number = 0;
        for (int metres : new int[] {10, 45, 60, 140, 400}) {
            photo("DCIM/" + number++ + ".jpg", metres);
        }
        photo("Monday/a.jpg", 20);
        photo("north/a.jpg", 900);

        assertThat(proposed("DCIM"))
                .containsExactly(
                        " NONE 2027-01-04 PHOTO 2", " NONE 2027-01-04 PHOTO 1", "North PLACE 2027-01-04 PHOTO 2");
        assertThat(proposed("Monday")).containsExactly("North PLACE 2027-01-04 PHOTO 1");
        assertThat(proposed("north")).containsExactly("North FOLDER 2027-01-04 PHOTO 1");
    }

    @Test
    void aFolderBroughtInAgainIsKnown() throws IOException {
        photo("North/a.jpg", 0);
        for (Capture capture : batches("North").getFirst().with("East", TODAY).photos()) {
            save(capture, Leaves.tomato("healthy"));
        }
        photo("North/b.jpg", 5);

        assertThat(batches("North").getFirst().fresh()).map(Capture::name).containsExactly("b.jpg");
        assertThat(all().getFirst().details()).isEqualTo(new PlantDetails("East", "", TODAY, ""));
    }

    private Path photo(String path, int metresNorth) throws IOException {
        return CameraPhotos.write(
                folder.resolve(path),
                newPicture(),
                "2027:01:04 23:59:00",
                GATE.latitude() + metresNorth / 111_195.0,
                GATE.longitude());
    }

    private List<Intake.Batch> batches(String path) throws IOException {
        return new Intake(database)
                .propose(List.of(folder.resolve(path)), TODAY, Progress.NONE)
                .batches();
    }

    private List<String> proposed(String path) throws IOException {
        return batches(path).stream()
                .map(batch -> "%s %s %s %s %d"
                        .formatted(
                                batch.field(),
                                batch.fieldSource(),
                                batch.date(),
                                batch.dateSource(),
                                batch.photos().size()))
                .toList();
    }
}
