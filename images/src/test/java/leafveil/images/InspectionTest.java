package leafveil.images;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import leafveil.images.decoding.ColourConversion;
import leafveil.images.decoding.PhotoReaderTest;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.images.drawn.LeafPainter;
import leafveil.images.drawn.Lesions;
import leafveil.images.drawn.ValueNoise;
import leafveil.images.input.LeafGrid;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.images.leaf.Mask;
import leafveil.images.leaf.PhotoProblem;
import leafveil.images.leaf.Silhouette;
import leafveil.images.leaf.SquareRegion;
import leafveil.images.scene.NamedScene;
import leafveil.models.spec.LeafGridSpec;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class InspectionTest {
    private static final int SIDE = 256;
    private static final LeafPainter SPOTTED =
            new LeafPainter(3, 0x4C7040, new Lesions(8, 0.06, 0x7A5C3A, 0x4A3420, 0, 0xB0A844, 1));
    private static final Picture PHOTO = DrawnLeaf.EARLY_BLIGHT.draw(SIDE);

    @ParameterizedTest
    @ValueSource(ints = {0xF8F8F8, 0x808080, 0x101010, 0x2050C0, 0xC02020, 0xE0D040, 0xB08A60, 0x20B090})
    void theLeafIsFoundWithItsBrownPartsOnAnyPlainSurface(int surface) {
        Leaf leaf = leafIn(SPOTTED.paint(SIDE, surface));
        Mask found = Mask.of(SIDE, SIDE, (x, y) -> leaf.silhouette().cover(x + 0.5, y + 0.5) > 0.5);
        Mask truth = SPOTTED.leaf(SIDE);

        double common = Mask.of(SIDE, SIDE, (x, y) -> found.has(x, y) && truth.has(x, y))
                .area();
        assertThat(common / truth.area()).isGreaterThan(0.87);
        assertThat(common / found.area()).isGreaterThan(0.98);
    }

    @Property(seed = "1", tries = 15)
    void theLeafIsFoundAnywhereInAWideFrame(@ForAll long seed) {
        var random = new Random(seed);
        int left = random.nextInt(1024 - SIDE);
        int top = random.nextInt(768 - SIDE);
        Leaf near = leafIn(PHOTO);

        Leaf far = leafIn(Picture.paint(1024, 768, (x, y) -> PHOTO.sample(x + 0.5 - left, y + 0.5 - top)));

        double centre =
                near.silhouette().place().left() + near.silhouette().place().side() / 2;
        assertThat(far.silhouette().place().left() + far.silhouette().place().side() / 2)
                .isCloseTo(left + centre, within(10.0));
        assertThat(far.discolouredFraction()).isCloseTo(near.discolouredFraction(), within(0.03));
    }

    @Test
    void aLeafOnASheetOnATableIsFoundRatherThanTheSheet() {
        Picture sheet = SPOTTED.paint(SIDE, 0xF0F0F0);
        Picture table = Picture.paint(
                600,
                450,
                (x, y) -> x > 140 && x < 460 && y > 60 && y < 400 ? sheet.sample(x - 170, y - 100) : 0x8A5A30);

        assertThat(leafIn(table).silhouette().place().side())
                .isCloseTo(leafIn(sheet).silhouette().place().side(), withinPercentage(12));
    }

    @ParameterizedTest
    @CsvSource({"1.15, 1, 0.78", "0.5, 0.58, 0.68"})
    void theColourOfTheLightIsTakenOut(double red, double green, double blue) {
        Picture lit = Picture.paint(SIDE, SIDE, (x, y) -> Rgb.scaled(PHOTO.colourAt(x, y), red, green, blue));
        Leaf plain = leafIn(PHOTO);

        assertThat(PhotoReaderTest.difference(lit, PHOTO)).isGreaterThan(15);
        assertThat(PhotoReaderTest.difference(
                        Leaf.cutOut(lit, plain.silhouette()).picture(), plain.picture()))
                .isLessThan(2.5);
    }

    @Test
    void aLargePhotosFineColourIsSoftenedTowardsASmallJpegs() throws IOException {
        Picture large = DrawnLeaf.BACTERIAL_SPOT.draw(512);
        var jpeg = new ByteArrayOutputStream();
        ImageIO.write(large.within(128).toImage(), "jpeg", jpeg);
        Picture small = ColourConversion.toPicture(ImageIO.read(new ByteArrayInputStream(jpeg.toByteArray())));
        Leaf leaf = leafIn(large);
        var place = leaf.silhouette().place();
        Leaf unsoftened = Leaf.cutOut(
                large.part(place.left(), place.top(), place.side(), Leaf.SIDE),
                new Silhouette(leaf.mask(), new SquareRegion(0, 0, Leaf.SIDE)));

        assertThat(fineColour(leaf)).isBetween(fineColour(leafIn(small)) - 2, fineColour(unsoftened) - 2);
    }

    /** The mean of the input's channel for the brownest pixel in a cell. */
    private static double fineColour(Leaf leaf) {
        int area = LeafGridSpec.SHAPE.width() * LeafGridSpec.SHAPE.width();
        return Arrays.stream(LeafGrid.of(leaf), 3 * area, 4 * area).average().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"0, 0.05", "4, 0.04", "10, 0.06", "6, 0.11", "12, 0.1"})
    void theDiscolouredShareIsCloseToTheDrawnOne(int spots, double radius) {
        var painter = new LeafPainter(spots, 0x4C7040, new Lesions(spots, radius, 0x7A5C3A, 0x4A3420, 2, 0xB0A844, 1));
        double drawn =
                (double) painter.lesions(SIDE).area() / painter.leaf(SIDE).area();

        assertThat(leafIn(painter.paint(SIDE, 0xE0E0E0)).discolouredFraction()).isCloseTo(drawn, within(0.04));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PROPS")
    void everyStagedSceneKeepsTheLeaf(NamedScene scene) {
        double zoom = scene == NamedScene.FAR ? 0.8 : 1;

        assertThat(area(leafIn(scene.apply(PHOTO))) / zoom / zoom).isCloseTo(area(leafIn(PHOTO)), withinPercentage(12));
    }

    @Test
    void eachBadShotIsToldWhatToChange() {
        var noise = new ValueNoise(1);
        Picture far = PHOTO.within(36);

        assertProblem(PHOTO.within(24), PhotoProblem.TINY_PHOTO);
        assertProblem(Picture.paint(SIDE, SIDE, (_, _) -> 0), PhotoProblem.TOO_DARK);
        assertProblem(
                Picture.paint(SIDE, SIDE, (x, y) -> Rgb.scaled(PHOTO.colourAt(x, y), 0.1, 0.1, 0.1)),
                PhotoProblem.TOO_DARK);
        assertProblem(
                Picture.paint(SIDE, SIDE, (x, y) -> 0x010101 * (int) Rgb.luma(PHOTO.colourAt(x, y))),
                PhotoProblem.NO_COLOUR);
        assertProblem(Picture.paint(SIDE, SIDE, (_, _) -> 0xFFFFFF), PhotoProblem.NO_LEAF);
        assertProblem(
                Picture.paint(SIDE, SIDE, (x, y) -> Math.hypot(x - 128, y - 128) < 70 ? 0x3040D0 : 0xEEEEEE),
                PhotoProblem.NO_LEAF);
        assertProblem(new LeafPainter(1, 0x8A5A30, Lesions.NONE).paint(SIDE, 0xEEEEEE), PhotoProblem.NO_GREEN);
        assertProblem(Picture.paint(300, 300, (x, y) -> far.sample(x - 100, y - 100)), PhotoProblem.LEAF_TOO_SMALL);
        assertProblem(PHOTO.within(24).part(0, 0, 24, SIDE).within(64).part(0, 0, 64, SIDE), PhotoProblem.BLURRED);
        assertProblem(Picture.paint(2 * SIDE, SIDE, (x, y) -> PHOTO.colourAt(x % SIDE, y)), PhotoProblem.CLUTTERED);
        assertProblem(
                Picture.paint(
                        SIDE,
                        SIDE,
                        (x, y) -> Rgb.of(110 + 90 * noise.at(x, y, 0.07), 130 + 90 * noise.at(y, -x, 0.06), 80)),
                PhotoProblem.CLUTTERED);
    }

    @Property(seed = "1", tries = 150)
    void anyPictureGivesALeafOrAProblem(@ForAll long seed) {
        var random = new Random(seed);
        var noise = new ValueNoise(random.nextInt());
        double frequency = Math.exp(random.nextDouble(-6, 0));
        int[] colours = random.ints(2).toArray();
        int width = 1 + random.nextInt(random.nextBoolean() ? 80 : 1024);
        Inspection found = Inspection.of(Picture.paint(
                width, 1 + random.nextInt(200), (x, y) -> colours[noise.at(x, y, frequency) > 0.3 ? 0 : 1]));

        if (found.problem() == null) {
            assertThat(IntStream.of(LeafGrid.of(found.leaf()))).allMatch(value -> value >= 0 && value <= 255);
        } else {
            assertThat(found.problem().advice()).contains(";");
        }
    }

    /** In the photo's pixels. */
    private static double area(Leaf leaf) {
        return leaf.mask().area() * Math.pow(leaf.silhouette().place().side() / Leaf.SIDE, 2);
    }

    private static void assertProblem(Picture picture, PhotoProblem expected) {
        assertThat(Inspection.of(picture).problem()).isEqualTo(expected);
    }

    private static Leaf leafIn(Picture picture) {
        Inspection found = Inspection.of(picture);
        assertThat(found.problem()).isNull();
        return found.leaf();
    }
}
