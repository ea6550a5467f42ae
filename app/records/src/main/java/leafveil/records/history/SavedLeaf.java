package leafveil.records.history;

import leafveil.models.spec.Health;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.Finding;
import org.jspecify.annotations.Nullable;

/**
 * A leaf in the history.
 *
 * @param name its photo's
 * @param advice the model's note on its label, as it was then
 */
public record SavedLeaf(
        long id,
        String name,
        String crop,
        String model,
        Diagnosis.Status status,
        String label,
        Health health,
        @Nullable Double confidence,
        @Nullable Double discoloured,
        String advice)
        implements Finding {}
