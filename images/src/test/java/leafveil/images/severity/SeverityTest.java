package leafveil.images.severity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.SplittableRandom;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.drawn.LeafPainter;
import leafveil.images.drawn.Lesions;
import leafveil.images.drawn.ValueNoise;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Mask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeverityTest {
    private static final int SIDE = 256;
    private static final int GREEN = 0x4C7040;
    private static final int PAPER = 0xE0E0E0;
    private static final LeafPainter HEALTHY = new LeafPainter(1, GREEN, Lesions.NONE);

    @ParameterizedTest
    @CsvSource({"4, 0.04, 0xE0E0E0", "10, 0.06, 0x808080", "6, 0.11, 0x2050C0", "12, 0.1, 0xF8F8F8"})
    void theShareIsCloseToTheDrawnOne(int spots, double radius, int surface) {
        LeafPainter painter = spotted(spots, radius);
        double drawn =
                (double) painter.lesions(SIDE).area() / painter.leaf(SIDE).area();

        assertThat(severityOf(painter.paint(SIDE, surface)).fraction()).isCloseTo(drawn, within(0.005 + 0.2 * drawn));
    }

    @ParameterizedTest
    @ValueSource(ints = {PAPER, 0x101010, 0x808080, 0x2050C0, 0xB08A60})
    void aHealthyLeafHasNoLesionsOnAnyPlainSurface(int surface) {
        assertThat(severityOf(HEALTHY.paint(SIDE, surface)).fraction()).isLessThan(0.005);
    }

    @Test
    void smallBlackSpotsCount() {
        var painter = new LeafPainter(1, GREEN, new Lesions(60, 0.02, 0x2A2018, 0x2A2018, 0, 0xB0A844, 1));
        double drawn =
                (double) painter.lesions(SIDE).area() / painter.leaf(SIDE).area();

        assertThat(severityOf(painter.paint(SIDE, PAPER)).fraction()).isCloseTo(drawn, within(0.35 * drawn));
    }

    @Test
    void aLeafAmongFoliageOrOnSoilGetsNoFigure() {
        var noise = new ValueNoise(1);
        Picture leaf = HEALTHY.paint(SIDE, PAPER);
        Mask blade = HEALTHY.leaf(SIDE);
        for (int ground : new int[] {GREEN, 0xA08878}) {
            Picture photo = Picture.paint(SIDE, SIDE, (x, y) -> {
                double light = 1 + 0.4 * noise.at((double) x / SIDE, (double) y / SIDE, 50);
                return blade.has(x, y) ? leaf.colourAt(x, y) : Rgb.scaled(ground, light, light, light);
            });

            assertThat(Severity.of(Inspection.of(photo))).isEmpty();
        }
    }

    @Test
    void theOverlayTintsTheLesionsAndLeavesTheGreenAlone() {
        LeafPainter painter = spotted(6, 0.11);
        Picture photo = painter.paint(SIDE, PAPER);
        Picture marked = severityOf(photo).marked(photo, 0x0000FF, 0xFF00FF);
        Mask cores = painter.lesions(SIDE).eroded(3);
        Mask green = painter.leaf(SIDE).eroded(8).without(painter.lesions(SIDE).dilated(5));
        Mask.Rule changed = (x, y) -> marked.colourAt(x, y) != photo.colourAt(x, y);

        assertThat(cores.where(changed).area()).isGreaterThan(cores.area() * 9 / 10);
        assertThat(green.where(changed).area()).isLessThan(green.area() / 100);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0.01, 1", "0.05, 1", "0.051, 2", "0.12, 3", "0.9, 4"})
    void gradesFollowThePublishedLimits(double fraction, int grade) {
        assertThat(Severity.gradeOf(fraction)).isEqualTo(grade);
    }

    @Test
    void aClosingIsADilationAndThenAnErosion() {
        var random = new SplittableRandom(1);
        for (int steps = 1; steps < 8; steps++) {
            Mask mask = Mask.of(48, 40, (x, y) -> x > 8 && x < 39 && y > 8 && y < 31 && random.nextInt(12) == 0);
            Mask expected = mask.dilated(steps).eroded(steps);
            Mask closed = mask.closed(steps);

            assertThat(closed.without(expected).or(expected.without(closed)).area())
                    .isZero();
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "LEAFVEIL_DATA", matches = ".+")
    void realLeavesScoreAsPeopleMaskedThem() throws IOException {
        MaskedLeaves leaves = MaskedLeaves.in("val");

        assertThat(leaves.meanError()).isLessThan(0.01);
        assertThat(leaves.correlation()).isGreaterThan(0.93);
    }

    private static LeafPainter spotted(int spots, double radius) {
        return new LeafPainter(spots, GREEN, new Lesions(spots, radius, 0x7A5C3A, 0x4A3420, 2, 0xB0A844, 1));
    }

    private static Severity severityOf(Picture photo) {
        return Severity.of(Inspection.of(photo)).orElseThrow();
    }
}
