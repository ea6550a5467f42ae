package leafveil.models.weights;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Stage;

/**
 * One stage's filters, one for each output channel, and their biases. A channel has one bias, or one for each position,
 * as where a zero-padded convolution follows a shift. Takes ownership of its arrays.
 */
public final class Weights {
    /** Windows gathered at a time: each filter then comes from memory once for all of them. */
    private static final int WINDOWS_PER_PASS = 8;

    private final int[][] filters;
    private final int[] biases;

    public Weights(int[][] filters, int[] biases) {
        if (filters.length == 0 || biases.length == 0 || biases.length % filters.length != 0) {
            throw new IllegalArgumentException("each filter needs as many biases as the others");
        }
        this.filters = filters;
        this.biases = biases;
    }

    public int channels() {
        return filters.length;
    }

    /** A view, not to be changed. The order of the taps is that of {@link Stage#taps}. */
    public int[] filter(int channel) {
        return filters[channel];
    }

    public int biasesPerChannel() {
        return biases.length / filters.length;
    }

    public int bias(int channel, int position) {
        return biases[biases.length == filters.length ? channel : channel * biasesPerChannel() + position];
    }

    Weights withBiasRaised(int channel, int amount) {
        int[] raised = biases.clone();
        Arrays.setAll(raised, i -> i / biasesPerChannel() == channel ? Math.addExact(biases[i], amount) : biases[i]);
        return new Weights(filters, raised);
    }

    /** The stage's sums modulo 2^32. Being modular, this serves for clear tensors and for shares of them alike. */
    public int[] apply(Stage stage, List<int[]> tensors) {
        int area = stage.sumShape().area();
        int[] sums = new int[filters.length * area];
        var patches = new Im2Col(stage, tensors);
        int passes = Math.ceilDiv(area, WINDOWS_PER_PASS);
        int parts = Math.min(passes, 2 * Runtime.getRuntime().availableProcessors());
        IntStream.range(0, parts).parallel().forEach(part -> {
            int[][] gathered = new int[Math.min(WINDOWS_PER_PASS, area)][stage.taps()];
            for (int first = part * WINDOWS_PER_PASS; first < area; first += parts * WINDOWS_PER_PASS) {
                int count = Math.min(WINDOWS_PER_PASS, area - first);
                for (int i = 0; i < count; i++) {
                    patches.gather(first + i, gathered[i]);
                }
                for (int channel = 0; channel < filters.length; channel++) {
                    for (int i = 0; i < count; i++) {
                        sums[channel * area + first + i] =
                                bias(channel, first + i) + dot(filters[channel], gathered[i]);
                    }
                }
            }
        });
        return sums;
    }

    private static int dot(int[] filter, int[] window) {
        int sum = 0;
        for (int tap = 0; tap < filter.length; tap++) {
            sum += filter[tap] * window[tap];
        }
        return sum;
    }

    /** The narrowest signed width that holds every weight. */
    int weightBits() {
        int magnitudes = 0;
        for (int[] filter : filters) {
            for (int weight : filter) {
                magnitudes |= weight ^ (weight >> 31);
            }
        }
        return signedBits(magnitudes);
    }

    /** The narrowest signed width that holds every sum, over all values that the linked tensors can take. */
    int ringBits(List<ConvSpec> convs, List<Stage> earlier) {
        int taps = convs.stream().mapToInt(ConvSpec::taps).sum();
        int bits = 1;
        for (int channel = 0; channel < filters.length; channel++) {
            int[] filter = filters[channel];
            if (filter.length != taps) {
                throw new IllegalArgumentException("a filter's length does not match its stage");
            }
            var own = Arrays.stream(biases, channel * biasesPerChannel(), (channel + 1) * biasesPerChannel())
                    .summaryStatistics();
            long lowest = own.getMin();
            long highest = own.getMax();
            int tap = 0;
            for (ConvSpec conv : convs) {
                long max = Plan.maxOf(conv.source(), earlier);
                for (int end = tap + conv.taps(); tap < end; tap++) {
                    lowest += Math.min(filter[tap], 0) * max;
                    highest += Math.max(filter[tap], 0) * max;
                }
            }
            bits = Math.max(bits, Math.max(signedBits(lowest), signedBits(highest)));
        }
        return bits;
    }

    private static int signedBits(long value) {
        return Long.SIZE + 1 - Long.numberOfLeadingZeros(value ^ (value >> 63));
    }
}
