package leafveil.images.input;

import java.awt.Dimension;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import leafveil.images.PhotoRegion;
import leafveil.images.Picture;
import leafveil.images.Rgb;

/** The ways in which training libraries bring a photo to a network's size. A network is right only with its own. */
public enum Resize {
    /** PIL's and torchvision's bilinear filter, which widens as it shrinks. */
    BILINEAR,
    /** torchvision's usual pair: {@link #BILINEAR} until the input is seven eighths of the shorter side, and then the middle. */
    CENTRE_CROP,
    /** {@code tf.image.resize} and Keras's data sets: bilinear, between two pixels however far it shrinks. */
    KERAS,
    /** PIL's nearest pixel, which Keras's {@code load_img} and {@code ImageDataGenerator} use. */
    NEAREST,
    /** The mean over each new pixel, like OpenCV's {@code INTER_AREA}. */
    AREA;

    private static final double CROP_FRACTION = 0.875;

    /** PIL rounds its weights to these, which decides the ties. */
    private static final double WEIGHT_UNITS = 1 << 22;

    /** The weights of a run of old pixels in a new one. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Taps(int first, double[] weights) {}

    public Picture apply(Picture photo, int width, int height) {
        if (this == AREA) {
            return photo.resized(width, height);
        }
        Dimension scaled = scaledSize(photo, width, height);
        int left = margin(scaled.width, width);
        int top = margin(scaled.height, height);
        List<Taps> across = taps(photo.width(), scaled.width);
        List<Taps> down = taps(photo.height(), scaled.height);
        Picture narrow = Picture.paint(
                width, photo.height(), (x, y) -> mixed(across.get(left + x), at -> photo.colourAt(at, y)));
        return Picture.paint(width, height, (x, y) -> mixed(down.get(top + y), at -> narrow.colourAt(x, at)));
    }

    /** The part of the photo that {@link #apply} keeps. */
    PhotoRegion regionOf(Picture photo, int width, int height) {
        Dimension scaled = scaledSize(photo, width, height);
        return new PhotoRegion(
                margin(scaled.width, width) / scaled.getWidth(),
                margin(scaled.height, height) / scaled.getHeight(),
                width / scaled.getWidth(),
                height / scaled.getHeight());
    }

    private Dimension scaledSize(Picture photo, int width, int height) {
        if (this != CENTRE_CROP) {
            return new Dimension(width, height);
        }
        int side = (int) (Math.max(width, height) / CROP_FRACTION);
        int shorter = Math.min(photo.width(), photo.height());
        return new Dimension(side * photo.width() / shorter, side * photo.height() / shorter);
    }

    private static int margin(int whole, int part) {
        return (int) Math.rint((whole - part) / 2.0);
    }

    private List<Taps> taps(int length, int newLength) {
        double step = (double) length / newLength;
        double reach = this == KERAS ? 1 : Math.max(1, step);
        return IntStream.range(0, newLength)
                .mapToObj(i -> {
                    double centre = (i + 0.5) * step;
                    if (this == NEAREST) {
                        return new Taps((int) centre, new double[] {1});
                    }
                    int first = Math.max(0, (int) (centre - reach + 0.5));
                    double[] triangle = IntStream.range(first, Math.min(length, (int) (centre + reach + 0.5)))
                            .mapToDouble(at -> Math.max(0, 1 - Math.abs(at + 0.5 - centre) / reach))
                            .toArray();
                    double total = Arrays.stream(triangle).sum();
                    return new Taps(
                            first,
                            Arrays.stream(triangle)
                                    .map(weight -> Math.round(weight / total * WEIGHT_UNITS) / WEIGHT_UNITS)
                                    .toArray());
                })
                .toList();
    }

    private static int mixed(Taps taps, IntUnaryOperator colourAt) {
        double red = 0;
        double green = 0;
        double blue = 0;
        for (int i = 0; i < taps.weights.length; i++) {
            int colour = colourAt.applyAsInt(taps.first + i);
            red += taps.weights[i] * Rgb.red(colour);
            green += taps.weights[i] * Rgb.green(colour);
            blue += taps.weights[i] * Rgb.blue(colour);
        }
        return Rgb.of(red, green, blue);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
