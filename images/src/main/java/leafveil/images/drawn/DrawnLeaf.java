package leafveil.images.drawn;

import java.util.Locale;
import leafveil.images.Picture;

/**
 * The built-in samples: drawings after the look of a tomato disease, not photos of one. They were picked among many for
 * being recognised by the shipped model, so they say nothing of its accuracy.
 */
public enum DrawnLeaf {
    EARLY_BLIGHT(569, 0x50763E, new Lesions(10, 0.044, 0x6C4E23, 0x322517, 3, 0xADA137, 2.0)),
    BACTERIAL_SPOT(569, 0x50763E, new Lesions(80, 0.009, 0x2C2209, 0x282515, 0, 0x7D852F, 2.2)),
    LEAF_MOLD(493, 0x457033, new Lesions(16, 0.032, 0x9EA54F, 0x8CAB53, 0, 0x769D42, 1.7)),
    HEALTHY(977, 0x5E8450, Lesions.NONE);

    private static final int SURFACE = 0xB4AEB4;

    private final int seed;
    private final int green;

    @SuppressWarnings("ImmutableEnumChecker") // A record of primitives.
    private final Lesions lesions;

    DrawnLeaf(int seed, int green, Lesions lesions) {
        this.seed = seed;
        this.green = green;
        this.lesions = lesions;
    }

    /** The class that the drawing is meant to look like, such as {@code early-blight}. */
    public String likeness() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Picture draw(int side) {
        return new LeafPainter(seed, green, lesions).paint(side, SURFACE);
    }
}
