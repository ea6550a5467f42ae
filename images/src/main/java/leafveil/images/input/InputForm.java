package leafveil.images.input;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import leafveil.images.PhotoRegion;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.images.leaf.Problem;
import org.jspecify.annotations.Nullable;

/** The feature extractors that need no pretrained weights. Each takes one leaf on a plain surface. */
public enum InputForm implements FeatureExtractor {
    /** The first ten channels of {@link #LEAF_GRID_2}. */
    LEAF_GRID_1("leaf-grid-1"),
    /** Colour and texture in a grid over the leaf. Finding texture inside the network would take all its ReLUs. */
    LEAF_GRID_2("leaf-grid-2"),
    /** The whole photo in red, green and blue, stretched to the model's size: what imported networks take. */
    PHOTO_RGB("photo-rgb-1"),
    PHOTO_GREY("photo-grey-1");

    public static final int GRID_SIDE = 32;
    public static final int GRID_CHANNELS = CellMeasures.CHANNELS + Covariances.CHANNELS;

    private final String storedName;

    InputForm(String storedName) {
        this.storedName = storedName;
    }

    public static Optional<InputForm> named(String name) {
        return Arrays.stream(values())
                .filter(form -> form.storedName.equals(name))
                .findFirst();
    }

    @Override
    public String storedName() {
        return storedName;
    }

    @Override
    public @Nullable Problem problemWith(Inspection inspection) {
        return inspection.problem();
    }

    @Override
    public Features extract(Inspection inspection, int height, int width) {
        Picture photo = inspection.photo();
        if (this == PHOTO_RGB || this == PHOTO_GREY) {
            return new Features(pixels(photo, height, width, this == PHOTO_GREY), PhotoRegion.WHOLE);
        }
        Leaf leaf = Objects.requireNonNull(inspection.leaf());
        int channels = this == LEAF_GRID_1 ? CellMeasures.CHANNELS : GRID_CHANNELS;
        return new Features(
                Arrays.copyOf(grid(leaf), channels * GRID_SIDE * GRID_SIDE),
                leaf.silhouette().place().in(photo));
    }

    /** {@link #LEAF_GRID_2}. No channel has a direction, so turning the grid is turning the leaf. */
    public static int[] grid(Leaf leaf) {
        Planes planes = Planes.of(leaf.picture());
        int[] measures = CellMeasures.of(leaf, planes.lightness());
        int[] covariances = Covariances.of(planes);
        int[] grid = Arrays.copyOf(measures, measures.length + covariances.length);
        System.arraycopy(covariances, 0, grid, measures.length, covariances.length);
        return grid;
    }

    /** {@link #PHOTO_RGB} or {@link #PHOTO_GREY}. */
    public static int[] pixels(Picture photo, int height, int width, boolean grey) {
        Picture resized = photo.resized(width, height);
        int area = height * width;
        int[] bytes = new int[grey ? area : 3 * area];
        Arrays.setAll(bytes, i -> {
            int colour = resized.colourAt(i % width, i % area / width);
            return grey ? Rgb.toByte(Rgb.luma(colour)) : colour >> (16 - 8 * (i / area)) & 0xFF;
        });
        return bytes;
    }

    @Override
    public String toString() {
        return storedName;
    }
}
