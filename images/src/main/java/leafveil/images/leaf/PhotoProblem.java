package leafveil.images.leaf;

/** Why a picture cannot be diagnosed, and what to change. */
public enum PhotoProblem {
    TINY_PHOTO("the photo is too small, like a thumbnail; use the full-size original"),
    TOO_DARK("the photo is too dark; uncover the lens, and take it in daylight"),
    NO_COLOUR("the photo is black and white; take it in colour"),
    NO_LEAF("no leaf was found; lay one leaf on a plain surface of another colour"),
    NOT_A_PLANT("this does not look like a leaf; fill the frame with the leaf that shows the trouble"),
    NO_GREEN("no green leaf was found; pick a leaf that is still mostly green"),
    CLUTTERED("the background is cluttered; lay one leaf on a plain surface, with some of the surface all around it"),
    LEAF_TOO_SMALL("the leaf is too small in the photo; move closer"),
    BLURRED("the photo is blurred; hold the camera still, and tap the leaf to focus");

    private final String advice;

    PhotoProblem(String advice) {
        this.advice = advice;
    }

    public String advice() {
        return advice;
    }
}
