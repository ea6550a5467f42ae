package leafveil.records;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import leafveil.images.Picture;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Urgency;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.Explanation;
import leafveil.sdk.diagnosis.HeatMap;
import leafveil.sdk.diagnosis.Score;

/** Results for the tests of what is done with them. */
public final class Leaves {
    public static final Picture PHOTO = DrawnLeaf.EARLY_BLIGHT.draw(128);
    public static final HeatMap MAP = new HeatMap(2, List.of(0, 15, 7, 1), 0.1, 0.2, 0.7, 0.6);
    public static final LocalDate DAY = LocalDate.of(2027, 1, 4);

    private Leaves() {}

    public static Diagnosis of(String crop, Diagnosis.Status status, String label) {
        var model = new ModelMetadata(
                crop + "-test",
                crop,
                "test",
                "none",
                Stream.of(label, "healthy").distinct().toList(),
                Map.of(label, "What to do."),
                Set.of("healthy"),
                label.equals("healthy")
                        ? Map.of()
                        : Map.of(label, label.equals("late-blight") ? Urgency.HIGH : Urgency.LOW));
        return new Diagnosis(
                status,
                new Explanation.Confident(),
                model,
                label,
                List.of(new Score(label, 0.875)),
                List.of(),
                0.25,
                MAP,
                null,
                null);
    }

    public static Diagnosis tomato(String label) {
        return of("tomato", Diagnosis.Status.DIAGNOSED, label);
    }

    public static Diagnosis perhaps(String label) {
        return of("tomato", Diagnosis.Status.UNSURE, label);
    }
}
