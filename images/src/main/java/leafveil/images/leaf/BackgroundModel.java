package leafveil.images.leaf;

import static leafveil.images.Rgb.blue;
import static leafveil.images.Rgb.green;
import static leafveil.images.Rgb.red;

import java.util.Arrays;
import leafveil.images.Picture;
import leafveil.images.Rgb;

/**
 * A model of the plain surface under a leaf: one colour, at any brightness that shadows and uneven light can give it.
 */
final class BackgroundModel {
    private static final int CANDIDATES = 24;
    private static final int VOTERS = 240;

    /** A green that borders the picture is more often the leaf than a green surface. */
    private static final double GREEN_VOTE = 0.35;

    private static final float MIN_TOLERANCE = 0.6f;

    /** A surface's own colour noise may raise the tolerance up to here, beyond which it is not plain. */
    private static final float MAX_TOLERANCE = 2.2f;

    private static final float DARKER = 0.7f;

    private final int colour;
    private final float brightness;
    private final float unitRed;
    private final float unitGreen;
    private final float unitBlue;
    private final float tolerance;

    private BackgroundModel(int colour, float tolerance) {
        this.colour = colour;
        this.tolerance = tolerance;
        // Black has no hue, so it is taken for a very dark grey.
        float r = red(colour) + 2;
        float g = green(colour) + 2;
        float b = blue(colour) + 2;
        brightness = (float) Math.sqrt(r * r + g * g + b * b);
        unitRed = r / brightness;
        unitGreen = g / brightness;
        unitBlue = b / brightness;
    }

    /** Fits the surface that most of these colours belong to. There must be at least one. */
    static BackgroundModel among(int[] colours) {
        int[] voters = spread(colours, VOTERS);
        int[] best = voters;
        double bestVotes = 0;
        for (int candidate : spread(colours, CANDIDATES)) {
            int[] agreeing = new BackgroundModel(candidate, MAX_TOLERANCE).within(voters);
            double votes = agreeing.length * (LeafColours.isGreen(candidate) ? GREEN_VOTE : 1);
            if (votes > bestVotes) {
                best = agreeing;
                bestVotes = votes;
            }
        }
        var mean = new BackgroundModel(Rgb.mean(best), 1);
        double[] distances =
                Arrays.stream(best).mapToDouble(mean::distance).sorted().toArray();
        float noise = (float) distances[distances.length * 2 / 3];
        return new BackgroundModel(mean.colour, Math.clamp(2.2f * noise, MIN_TOLERANCE, MAX_TOLERANCE));
    }

    private static int[] spread(int[] colours, int count) {
        int[] picked = new int[count];
        Arrays.setAll(picked, i -> colours[i * colours.length / count]);
        return picked;
    }

    int colour() {
        return colour;
    }

    int[] within(int[] colours) {
        return Arrays.stream(colours).filter(each -> distance(each) <= 1).toArray();
    }

    /** The pixels that are not this surface. */
    Mask foreground(Picture picture) {
        return Mask.of(picture.width(), picture.height(), (x, y) -> distance(picture.colourAt(x, y)) > 1);
    }

    /** The pixels that are much darker than the surface, shadows included. */
    Mask darker(Picture picture) {
        float limit = DARKER * Rgb.luma(colour);
        return Mask.of(picture.width(), picture.height(), (x, y) -> Rgb.luma(picture.colourAt(x, y)) < limit);
    }

    /** A copy with a higher tolerance, for an object whose colour bleeds into the surface. */
    BackgroundModel against(int[] objectColours) {
        double[] distances = Arrays.stream(spread(objectColours, VOTERS))
                .mapToDouble(this::distance)
                .sorted()
                .toArray();
        return new BackgroundModel(colour, tolerance * (float) Math.max(1, 0.3 * distances[VOTERS / 2]));
    }

    /** How unlike the surface a colour is; up to 1 it is the surface. */
    private float distance(int other) {
        float r = red(other);
        float g = green(other);
        float b = blue(other);
        float along = r * unitRed + g * unitGreen + b * unitBlue;
        float offHue = (float) Math.sqrt(Math.max(0, r * r + g * g + b * b - along * along));
        float tooBright = Math.max(0, along - 1.9f * brightness - 30);
        // A shadow keeps the surface's hue or turns bluer. What is darker and also greener or yellower is leaf.
        float leafward = (g - along * unitGreen) - (b - along * unitBlue);
        boolean darker = along < DARKER * brightness;
        float evidence = offHue + 0.25f * tooBright + (darker && leafward > 0 ? 0.6f * leafward : 0);
        // Colour noise has a floor, and grows with brightness.
        return evidence / (6 + 0.016f * along) / tolerance;
    }
}
