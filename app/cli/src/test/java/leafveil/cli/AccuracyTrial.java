package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import leafveil.common.evaluation.Tally;
import leafveil.models.zoo.Zoo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The goals for the shipped models on the whole test sets. {@code models/zoo/measure} runs it, and no other build does. */
class AccuracyTrial {
    private final Measurements field = Measurements.of(Zoo.FIELD);

    @Test
    void photosOnThePlantAreSeldomDiagnosedWrongly() {
        Tally tally = field.total("scouting").orElseThrow();

        assertThat(tally.cropRight()).isGreaterThanOrEqualTo(atLeast(0.98, tally));
        assertThat(tally.diagnosedWrongly()).isLessThanOrEqualTo(atMost(0.03, tally));
        assertThat(tally.sickDiagnosedHealthy()).isLessThanOrEqualTo((int) (0.005 * tally.sick()));
    }

    @Test
    void theHeatMapPeaksOnALesion() throws IOException {
        LesionHits found = LesionHits.in(Path.of(System.getenv("LEAFVEIL_DATA"), "lesions", "test"));

        System.out.printf(
                "The heat map's peak is on a lesion for %d of %d sick leaves.%n", found.hits(), found.sickLeaves());
        assertThat(found.share()).isGreaterThanOrEqualTo(0.9);
    }

    @ParameterizedTest
    @CsvSource({
        "field, tomato",
        "field, potato",
        "field, pepper",
        "tomato-sphynx, tomato",
        "potato-seesaw, potato",
        "pepper-seesaw, pepper"
    })
    void laboratoryLeavesAreRightInEveryScene(String model, String crop) {
        Map<String, Tally> scenes = Measurements.of(model).scenes(Measurements.testSetOf(crop));

        Tally asIs = scenes.get("as-is");
        assertThat(asIs.diagnosed()).isGreaterThanOrEqualTo(atLeast(0.8, asIs));
        assertThat(asIs.diagnosedWrongly()).isLessThanOrEqualTo(atMost(0.02, asIs));
        assertThat(scenes)
                .hasSizeGreaterThan(1)
                .allSatisfy((scene, tally) ->
                        assertThat(tally.right()).as(scene).isGreaterThanOrEqualTo(atLeast(0.9, tally)));
    }

    @ParameterizedTest
    @CsvSource({
        "field, not-leaves --other, 0.005",
        "field, other-plants --other, 0.02",
        "tomato-sphynx, not-leaves --other, 0.01",
        "tomato-sphynx, leaves/pepper/test --other, 0.02",
        "tomato-sphynx, field/tomato, 0.1",
        "potato-seesaw, leaves/tomato/test --other, 0.02",
        "potato-seesaw, leaves/pepper/test --other, 0.02",
        "pepper-seesaw, leaves/tomato/test --other, 0.02",
        "pepper-seesaw, leaves/potato/test --other, 0.02"
    })
    void whatAModelCannotJudgeIsSeldomDiagnosed(String model, String set, double limit) {
        Tally tally = Measurements.of(model).total(set).orElseThrow();

        assertThat(tally.diagnosedWrongly()).isLessThanOrEqualTo(atMost(limit, tally));
    }

    private static int atLeast(double share, Tally tally) {
        return (int) Math.ceil(share * tally.photos());
    }

    private static int atMost(double share, Tally tally) {
        return (int) (share * tally.photos());
    }
}
