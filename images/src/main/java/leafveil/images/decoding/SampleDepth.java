package leafveil.images.decoding;

import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Stretches 10, 12 or 14-bit samples that are stored in 16 bits, as scientific cameras do, to the full range. */
final class SampleDepth {
    private static final int FULL = 0xFFFF;

    /** The decoder clips floats to 1, so those on another scale leave next to nothing between black and white. */
    private static final double MIN_MIDTONES = 0.02;

    private SampleDepth() {}

    /** Changes the images in place, all by the same factor. */
    static void fill(List<BufferedImage> images) throws PhotoException {
        ColorModel colours = images.getFirst().getColorModel();
        boolean floats = colours.getTransferType() == DataBuffer.TYPE_FLOAT;
        if (!(colours instanceof ComponentColorModel) || (!floats && colours.getComponentSize(0) != Short.SIZE)) {
            return;
        }
        List<WritableRaster> rasters =
                images.stream().map(BufferedImage::getRaster).toList();
        double most = rasters.stream()
                .flatMapToDouble(raster -> IntStream.range(0, colours.getNumColorComponents())
                        .mapToDouble(band -> largest(samples(raster, band))))
                .max()
                .orElseThrow();
        if (floats
                && Arrays.stream(samples(rasters.getFirst(), 0))
                                .map(sample -> sample > 0 && sample < 1 ? 1 : 0)
                                .average()
                                .orElseThrow()
                        < MIN_MIDTONES) {
            throw PhotoException.unread("a TIFF of floating-point samples beyond 0 to 1");
        }
        int white = IntStream.of(8, 10, 12, 14)
                .map(bits -> (1 << bits) - 1)
                .filter(top -> most <= top)
                .findFirst()
                .orElse(FULL);
        for (WritableRaster raster : floats || white == FULL ? List.<WritableRaster>of() : rasters) {
            for (int band = 0; band < colours.getNumComponents(); band++) {
                double[] samples = samples(raster, band);
                // An alpha band may have the full range already.
                double gain = largest(samples) <= white ? (double) FULL / white : 1;
                raster.setSamples(
                        0,
                        0,
                        raster.getWidth(),
                        raster.getHeight(),
                        band,
                        Arrays.stream(samples)
                                .map(sample -> Math.rint(sample * gain))
                                .toArray());
            }
        }
    }

    private static double[] samples(Raster raster, int band) {
        return raster.getSamples(0, 0, raster.getWidth(), raster.getHeight(), band, (double[]) null);
    }

    private static double largest(double[] samples) {
        return Arrays.stream(samples).max().orElseThrow();
    }
}
