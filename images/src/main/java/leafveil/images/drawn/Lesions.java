package leafveil.images.drawn;

/**
 * The spots that a disease leaves. Lengths are fractions of the picture's side, and colours are {@code 0xRRGGBB}.
 *
 * @param rings the number of concentric ridges in a spot
 * @param halo how far the ring of discolouring reaches, in spot radii
 */
public record Lesions(int count, double radius, int centre, int rim, int rings, int haloColour, double halo) {
    public static final Lesions NONE = new Lesions(0, 1, 0, 0, 0, 0, 1);
}
