package leafveil.images;

/** A rectangle in a picture, in fractions of the picture's width and height. It may reach beyond the picture. */
public record PhotoRegion(double left, double top, double width, double height) {
    public static final PhotoRegion WHOLE = new PhotoRegion(0, 0, 1, 1);

    /** The same part of the picture, where this region was measured in a cut of {@code outer}. */
    public PhotoRegion within(PhotoRegion outer) {
        return new PhotoRegion(
                outer.left + left * outer.width,
                outer.top + top * outer.height,
                width * outer.width,
                height * outer.height);
    }

    public boolean contains(double x, double y) {
        return x >= left && x < left + width && y >= top && y < top + height;
    }
}
