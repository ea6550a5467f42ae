package leafveil.sdk.diagnosis;

import java.util.List;
import leafveil.images.leaf.PhotoProblem;

/** Why a diagnosis has its status. */
public sealed interface Explanation {
    /** The best guess passed the model's threshold. */
    record Confident() implements Explanation {}

    record Unreadable(Throwable cause) implements Explanation {}

    /** The photo should be taken again. */
    record BadPhoto(PhotoProblem problem) implements Explanation {}

    /** A model of one crop takes it for something else. */
    record NotTheCrop() implements Explanation {}

    /** Another of the model's crops fits better than the one that the user named. */
    record OtherCrop(String likelier) implements Explanation {}

    record UnknownPlant(List<String> knownCrops) implements Explanation {}

    record UnknownAilment() implements Explanation {}

    /** No guess passed the threshold. Unless {@code cropIsFixed}, the shortlist may span several crops. */
    record Ambiguous(boolean cropIsFixed) implements Explanation {}
}
