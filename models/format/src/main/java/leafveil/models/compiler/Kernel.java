package leafveil.models.compiler;

import java.util.stream.IntStream;
import leafveil.models.plan.Link;
import leafveil.models.plan.Padding;
import leafveil.models.plan.Shape;
import org.jspecify.annotations.Nullable;

/** A convolution of one source tensor, closed under the linear layers of a network. */
final class Kernel {
    private static final long MAX_TAPS = 1L << 27;

    private final int tensor;
    private final Reach rows;
    private final Reach columns;

    /** By output channel and source channel, each row by row. Null stands for zeros. */
    private final double[][] @Nullable [] planes;

    private Kernel(int tensor, Reach rows, Reach columns, int channels, int sourceChannels) {
        if ((double) rows.side() * columns.side() * channels * sourceChannels > MAX_TAPS) {
            throw new IllegalArgumentException("its folded kernel would have over " + MAX_TAPS + " weights");
        }
        this.tensor = tensor;
        this.rows = rows;
        this.columns = columns;
        planes = new double[channels][sourceChannels][];
    }

    static Kernel identity(int tensor, Shape source) {
        int channels = source.channels();
        var kernel =
                new Kernel(tensor, Reach.identity(source.height()), Reach.identity(source.width()), channels, channels);
        for (int channel = 0; channel < channels; channel++) {
            kernel.planes[channel][channel] = new double[] {1};
        }
        return kernel;
    }

    private Kernel zero(Reach newRows, Reach newColumns, int channels) {
        return new Kernel(tensor, newRows, newColumns, channels, planes[0].length);
    }

    /** Whether {@link #then} is exact for a convolution that pads with zeros. */
    boolean vanishesInPaddingOf(Window window) {
        return rows.vanishesInPaddingOf(window.rows()) && columns.vanishesInPaddingOf(window.columns());
    }

    /** This kernel and then a convolution, as one. */
    Kernel then(Convolution conv) {
        Slide down = conv.window().rows();
        Slide across = conv.window().columns();
        Kernel result = zero(rows.then(down), columns.then(across), conv.channels());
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

    Kernel scaled(double[] gains) {
        Kernel result = zero(rows, columns, planes.length);
        for (int channel = 0; channel < planes.length; channel++) {
            result.accumulate(channel, this, gains[channel]);
        }
        return result;
    }

    /** The same filters from channel {@code offset} on, among {@code channels} that are otherwise zero. */
    Kernel placed(int offset, int channels) {
        Kernel result = zero(rows, columns, channels);
        System.arraycopy(planes, 0, result.planes, offset, planes.length);
        return result;
    }

    boolean canMergeWith(Kernel other) {
        return tensor == other.tensor
                && rows.stride() == other.rows.stride()
                && columns.stride() == other.columns.stride();
    }

    Kernel plus(Kernel other) {
        Kernel result = zero(rows.union(other.rows), columns.union(other.columns), planes.length);
        for (int channel = 0; channel < planes.length; channel++) {
            result.accumulate(channel, this, 1);
            result.accumulate(channel, other, 1);
        }
        return result;
    }

    private void accumulate(int out, Kernel term, double factor) {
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

    Link link(Padding padding) {
        return new Link(tensor, planes[0].length, rows.axis(padding), columns.axis(padding));
    }

    /** One output channel's filter for its {@link #link}. Taps that wrap onto the same value are merged. */
    double[] filter(int out, Link link) {
        double[] filter = new double[link.taps()];
        for (int source = 0; source < link.channels(); source++) {
            double[] plane = planes[out][source];
            for (int tap = 0; plane != null && tap < plane.length; tap++) {
                int row = rows.tapOn(link.rows(), tap / columns.side());
                int column = columns.tapOn(link.columns(), tap % columns.side());
                filter[(source * link.rows().kernel() + row) * link.columns().kernel() + column] += plane[tap];
            }
        }
        return filter;
    }
}
