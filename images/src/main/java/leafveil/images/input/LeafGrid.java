package leafveil.images.input;

import java.util.Arrays;
import java.util.Objects;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.models.spec.LeafGridSpec;

/** Colour and texture in a grid over the leaf. Finding texture inside the network would take all its ReLUs. */
public record LeafGrid() implements FixedExtractor {

    static final int SIDE = LeafGridSpec.SHAPE.width();

    /** No channel has a direction, so turning the grid is turning the leaf. */
    public static int[] of(Leaf leaf) {
        ColourPlanes planes = ColourPlanes.of(leaf.picture());
        int[] measures = CellMeasures.of(leaf, planes.lightness());
        int[] covariances = Covariances.of(planes);
        int[] grid = Arrays.copyOf(measures, measures.length + covariances.length);
        System.arraycopy(covariances, 0, grid, measures.length, covariances.length);
        return grid;
    }

    @Override
    public String storedName() {
        return LeafGridSpec.NAME;
    }

    @Override
    public Features extract(Inspection inspection, int height, int width) {
        Leaf leaf = Objects.requireNonNull(inspection.leaf());
        return new Features(of(leaf), leaf.silhouette().place().in(inspection.photo()));
    }
}
