package leafveil.images.leaf;

import leafveil.images.PhotoRegion;
import leafveil.images.Picture;

/** A square part of a picture, in pixels. It may reach beyond the picture. */
public record SquareRegion(double left, double top, double side) {
    private static final double CRISPER_FROM = 1.4;
    private static final double CRISPEST_FROM = 1.9;
    private static final double LUMA_BLUR = 0.06;
    private static final double COLOUR_BLUR = 0.65;

    SquareRegion scaled(double factor) {
        return new SquareRegion(left * factor, top * factor, side * factor);
    }

    public SquareRegion widened(double margin) {
        return new SquareRegion(left - margin, top - margin, side + 2 * margin);
    }

    /**
     * This part of a picture, at {@code pixels} each way. A reduced large photo is crisper than a small one, above all
     * in colour, which JPEG keeps at half the resolution. It is softened to match, or one leaf would look like two.
     */
    public Picture cut(Picture picture, int pixels) {
        Picture part = picture.part(left, top, side, pixels);
        double crispness = Math.min(1, (side / pixels - CRISPER_FROM) / (CRISPEST_FROM - CRISPER_FROM));
        return crispness <= 0 ? part : part.softened(LUMA_BLUR * crispness, COLOUR_BLUR * crispness);
    }

    public PhotoRegion in(Picture picture) {
        return new PhotoRegion(
                left / picture.width(), top / picture.height(), side / picture.width(), side / picture.height());
    }

    /** Where this square lies in the result of {@code outer.cut}. */
    public SquareRegion inside(SquareRegion outer, int pixels) {
        return new SquareRegion(left - outer.left, top - outer.top, side).scaled(pixels / outer.side);
    }
}
