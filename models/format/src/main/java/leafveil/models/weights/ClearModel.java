package leafveil.models.weights;

import leafveil.models.plan.Answer;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Release;

/** A model as its owner holds it. */
public interface ClearModel {
    /** Throws {@link IllegalArgumentException} for a policy that it cannot keep. */
    Profile profile(Release release);

    /** What a private run releases, computed in the clear. */
    Answer answer(int[] input, Release release);

    default Identity identity() {
        return profile(Release.EXPLAIN).identity();
    }
}
