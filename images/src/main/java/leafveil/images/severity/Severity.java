package leafveil.images.severity;

import java.util.Arrays;
import java.util.Optional;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.leaf.AutoCrop;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.images.leaf.Mask;
import leafveil.images.leaf.PhotoProblem;
import leafveil.images.leaf.Silhouette;
import leafveil.images.leaf.SquareRegion;

/** A leaf's blade and the lesions on it. It goes by colour, so it is an estimate. */
public record Severity(Silhouette blade, Silhouette lesions) {
    private static final int SIDE = 192;
    private static final double MARGIN = 0.06;

    /** The upper ends of BRACOL's grades 0 to 3. The first is theirs, 0.1%, plus what a healthy leaf may score here. */
    private static final double[] GRADE_LIMITS = {0.003, 0.05, 0.10, 0.15};

    /** Empty where no single leaf can be outlined on a plain surface. */
    public static Optional<Severity> of(Inspection inspection) {
        Picture photo = inspection.photo();
        Leaf leaf = inspection.leaf();
        // A smooth leaf can pass for a blurred one, and has an outline all the same.
        if (leaf == null
                || (inspection.problem() != null && inspection.problem() != PhotoProblem.BLURRED)
                || !AutoCrop.standsAlone(leaf, photo)) {
            return Optional.empty();
        }
        Silhouette rough = leaf.silhouette();
        SquareRegion place = rough.place().widened(MARGIN * rough.place().side());
        double step = place.side() / SIDE;
        Mask frame = Mask.of(SIDE, SIDE, (x, y) -> {
            double column = place.left() + (x + 0.5) * step;
            double row = place.top() + (y + 0.5) * step;
            return column >= 0 && column < photo.width() && row >= 0 && row < photo.height();
        });
        Mask found = frame.where(
                (x, y) -> rough.cover(place.left() + (x + 0.5) * step, place.top() + (y + 0.5) * step) > 0.5);
        Picture crop = photo.part(place.left(), place.top(), place.side(), SIDE);
        var colours = Chromaticity.of(crop);
        return LeafOutline.of(colours, found, frame)
                .map(outline -> new Severity(
                        new Silhouette(outline.blade(), place),
                        new Silhouette(LesionFinder.on(crop, colours, outline), place)));
    }

    /** The lesions' share of the blade. */
    public double fraction() {
        return (double) lesions.mask().area() / blade.mask().area();
    }

    public int grade() {
        return gradeOf(fraction());
    }

    /** From 0, for no lesions, to 4, for over 15% of the blade. */
    public static int gradeOf(double fraction) {
        return (int)
                Arrays.stream(GRADE_LIMITS).filter(limit -> fraction > limit).count();
    }

    /** The photo with a line around the blade, its lesions tinted, and all else faded. */
    public Picture marked(Picture photo, int outlineColour, int lesionColour) {
        var line = new Silhouette(blade.mask().dilated(2).without(blade.mask()), blade.place());
        return Picture.paint(photo.width(), photo.height(), (column, row) -> {
            double x = column + 0.5;
            double y = row + 0.5;
            int tinted = Rgb.mix(photo.colourAt(column, row), lesionColour, 0.65 * lesions.cover(x, y));
            return Rgb.mix(Rgb.mix(tinted, 0xFFFFFF, 0.6 * (1 - blade.cover(x, y))), outlineColour, line.cover(x, y));
        });
    }
}
