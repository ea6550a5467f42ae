package leafveil.records.history;

import java.util.List;
import leafveil.images.leaf.PhotoProblem;
import leafveil.models.spec.Health;
import leafveil.sdk.diagnosis.Candidate;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.Finding;
import org.jspecify.annotations.Nullable;

/**
 * The latest diagnosis of a record's photo.
 *
 * @param model null where none ran
 * @param discoloured the record's severity, or the first release's rougher estimate
 * @param reason why it has its status, in English; empty in a record of the first release
 */
public record ModelAnswer(
        @Nullable String model,
        Diagnosis.Status status,
        @Nullable String crop,
        @Nullable String label,
        Health health,
        @Nullable Double confidence,
        @Nullable Double discoloured,
        List<Candidate> shortlist,
        @Nullable PhotoProblem problem,
        String reason)
        implements Finding {}
