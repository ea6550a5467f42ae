package leafveil.images.input;

import java.util.Arrays;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.leaf.Inspection;

/** The photo at the model's size, in red, green and blue or in grey: what imported networks take. */
public record Pixels(Resize resize, boolean grey) implements FixedExtractor {
    public int[] of(Picture photo, int height, int width) {
        Picture resized = resize.apply(photo, width, height);
        int area = height * width;
        int[] bytes = new int[grey ? area : 3 * area];
        Arrays.setAll(bytes, i -> {
            int colour = resized.colourAt(i % width, i % area / width);
            return grey ? Rgb.toByte(Rgb.luma(colour)) : colour >> (16 - 8 * (i / area)) & 0xFF;
        });
        return bytes;
    }

    @Override
    public String storedName() {
        return (grey ? "photo-grey" : "photo-rgb") + (resize == Resize.AREA ? "" : "-" + resize) + "-1";
    }

    @Override
    public Features extract(Inspection inspection, int height, int width) {
        return new Features(of(inspection.photo(), height, width), resize.regionOf(inspection.photo(), width, height));
    }
}
