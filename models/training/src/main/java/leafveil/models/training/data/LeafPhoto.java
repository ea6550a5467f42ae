package leafveil.models.training.data;

import java.util.Optional;
import java.util.random.RandomGenerator;
import leafveil.images.Picture;
import leafveil.images.input.LeafGrid;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.images.leaf.Silhouette;
import leafveil.images.leaf.SquareRegion;
import leafveil.images.scene.Scene;
import leafveil.models.spec.LeafGridSpec;

/** A photo, cut down to what training needs, with its leaf and the index of its class. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LeafPhoto(Picture photo, Silhouette silhouette, int label, float[] softLabel) {
    private static final int MAX_SIDE = 144;
    private static final double MARGIN = 0.1;
    private static final int TRIES = 4;

    /** Empty where the photo shows no leaf. */
    static Optional<LeafPhoto> of(Picture photo, int label, SoftLabeller teacher) {
        Inspection inspection = Inspection.of(photo);
        return Optional.ofNullable(inspection.leaf())
                .map(leaf -> cutDown(photo, leaf.silhouette(), label, teacher.of(inspection, label)));
    }

    private static LeafPhoto cutDown(Picture photo, Silhouette silhouette, int label, float[] softLabel) {
        if (Math.max(photo.width(), photo.height()) <= MAX_SIDE) {
            return new LeafPhoto(photo, silhouette, label, softLabel);
        }
        SquareRegion around =
                silhouette.place().widened(MARGIN * silhouette.place().side());
        var moved = new Silhouette(silhouette.mask(), silhouette.place().inside(around, MAX_SIDE));
        return new LeafPhoto(around.cut(photo, MAX_SIDE), moved, label, softLabel);
    }

    /** A random augmented view of the leaf, preprocessed as for a diagnosis. */
    Sample restaged(RandomGenerator random) {
        for (int attempt = 0; attempt < TRIES; attempt++) {
            Picture view = Scene.random(silhouette, random).shoot(photo, silhouette);
            // Restaging softens a picture, and a phone's own processing sharpens it.
            double blur = random.nextDouble(-1.9, 0.1);
            Inspection found = Inspection.of(view.softened(blur, blur + random.nextDouble(-0.5, 0.9)));
            Leaf leaf = found.leaf();
            if (leaf != null && found.problem() == null) {
                return sample(leaf);
            }
        }
        return plain();
    }

    Sample plain() {
        return sample(Leaf.cutOut(photo, silhouette));
    }

    private Sample sample(Leaf leaf) {
        return new Sample(
                Sample.of(LeafGrid.of(leaf), LeafGridSpec.SHAPE, label).cells(), label, softLabel);
    }
}
