package leafveil.models.compiler;

import java.util.stream.IntStream;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Shape;
import org.jspecify.annotations.Nullable;

/** A convolution of one source tensor, closed under the linear layers of a network. */
final class FusedKernel {
    private static final long MAX_TAPS = 1L << 27;

    private final int tensor;
    private final ReceptiveField rows;
    private final ReceptiveField columns;

    /** By output channel and source channel, each row by row. Null stands for zeros. */
    private final double[][] @Nullable [] planes;

    private FusedKernel(int tensor, ReceptiveField rows, ReceptiveField columns, int channels, int sourceChannels) {
        if ((double) rows.side() * columns.side() * channels * sourceChannels > MAX_TAPS) {
            throw new IllegalArgumentException("its fused kernel would have over " + MAX_TAPS + " weights");
        }
        this.tensor = tensor;
        this.rows = rows;
        this.columns = columns;
        planes = new double[channels][sourceChannels][];
    }

    static FusedKernel identity(int tensor, Shape source) {
        int channels = source.channels();
        var kernel = new FusedKernel(
                tensor,
                ReceptiveField.identity(source.height()),
                ReceptiveField.identity(source.width()),
                channels,
                channels);
        for (int channel = 0; channel < channels; channel++) {
            kernel.planes[channel][channel] = new double[] {1};
        }
        return kernel;
    }

    private FusedKernel zero(ReceptiveField newRows, ReceptiveField newColumns, int channels) {
        return new FusedKernel(tensor, newRows, newColumns, channels, planes[0].length);
    }

    /** Whether {@link #then} is exact for a convolution that pads with zeros. */
    boolean vanishesInPaddingOf(Window window) {
        return rows.vanishesInPaddingOf(window.rows()) && columns.vanishesInPaddingOf(window.columns());
    }

    /** This kernel and then a convolution, as one. */
    FusedKernel then(Convolution conv) {
        WindowAxis down = conv.window().rows();
        WindowAxis across = conv.window().columns();
        FusedKernel result = zero(rows.then(down), columns.then(across), conv.channels());
        IntStream.range(0, conv.channels()).parallel().forEach(out -> {
            for (int member = 0; member < conv.inputsPerGroup(); member++) {
                double[] @Nullable [] filter = planes[conv.firstInput(out) + member];
                for (int source = 0; source < filter.length; source++) {
                    for (int tap = 0;
                            filter[source] != null && tap < conv.window().taps();
                            tap++) {
                        int top = tap / across.kernel() * down.dilation() * rows.stride();
                        int left = tap % across.kernel() * across.dilation() * columns.stride();
                        result.accumulate(
                                out, source, filter[source], columns.side(), top, left, conv.weight(out, member, tap));
                    }
                }
            }
        });
        return result;
    }

    FusedKernel scaled(double[] gains) {
        FusedKernel result = zero(rows, columns, planes.length);
        for (int channel = 0; channel < planes.length; channel++) {
            result.accumulate(channel, this, gains[channel]);
        }
        return result;
    }

    /** The same filters from channel {@code offset} on, among {@code channels} that are otherwise zero. */
    FusedKernel placed(int offset, int channels) {
        FusedKernel result = zero(rows, columns, channels);
        System.arraycopy(planes, 0, result.planes, offset, planes.length);
        return result;
    }

    boolean canMergeWith(FusedKernel other) {
        return tensor == other.tensor
                && rows.stride() == other.rows.stride()
                && columns.stride() == other.columns.stride();
    }

    FusedKernel plus(FusedKernel other) {
        FusedKernel result = zero(rows.union(other.rows), columns.union(other.columns), planes.length);
        for (int channel = 0; channel < planes.length; channel++) {
            result.accumulate(channel, this, 1);
            result.accumulate(channel, other, 1);
        }
        return result;
    }

    private void accumulate(int out, FusedKernel term, double factor) {
        int top = term.rows.first() - rows.first();
        int left = term.columns.first() - columns.first();
        for (int source = 0; source < planes[out].length; source++) {
            accumulate(out, source, term.planes[out][source], term.columns.side(), top, left, factor);
        }
    }

    private void accumulate(
            int out, int source, double @Nullable [] from, int width, int top, int left, double factor) {
        if (from == null) {
            return;
        }
        double[] to = planes[out][source];
        if (to == null) {
            to = new double[rows.side() * columns.side()];
            planes[out][source] = to;
        }
        for (int next = 0, start = top * columns.side() + left; next < from.length; start += columns.side()) {
            for (int x = 0; x < width; x++) {
                to[start + x] += factor * from[next++];
            }
        }
    }

    ConvSpec conv(Padding padding) {
        return new ConvSpec(tensor, planes[0].length, rows.axis(padding), columns.axis(padding));
    }

    /** One output channel's filter for its {@link #conv}. Taps that wrap onto the same value are merged. */
    double[] filter(int out, ConvSpec conv) {
        double[] filter = new double[conv.taps()];
        for (int source = 0; source < conv.channels(); source++) {
            double[] plane = planes[out][source];
            for (int tap = 0; plane != null && tap < plane.length; tap++) {
                int row = rows.tapOn(conv.rows(), tap / columns.side());
                int column = columns.tapOn(conv.columns(), tap % columns.side());
                filter[(source * conv.rows().kernel() + row) * conv.columns().kernel() + column] += plane[tap];
            }
        }
        return filter;
    }
}
