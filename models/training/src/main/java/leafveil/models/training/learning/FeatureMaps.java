package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A batch of square feature maps, held by position or by {@link Fourier} frequency, as [place, photo, channel]. In
 * frequencies, a circular convolution of any size is one small matrix product for each, and needs no padding.
 */
public final class FeatureMaps {
    private final int side;
    private final boolean spectral;
    private final NDArray held;
    private final Map<Integer, NDArray> operandByStride = new HashMap<>();
    private @Nullable NDArray converted;

    private FeatureMaps(int side, boolean spectral, NDArray held) {
        this.side = side;
        this.spectral = spectral;
        this.held = held;
    }

    static FeatureMaps byPosition(int side, NDArray values) {
        return new FeatureMaps(side, false, values);
    }

    public NDArray positions() {
        return as(false);
    }

    /** Other values on the same grid. */
    public FeatureMaps withPositions(NDArray values) {
        return byPosition(side, values);
    }

    private NDArray as(boolean frequencies) {
        if (frequencies == spectral) {
            return held;
        }
        if (converted == null) {
            converted = frequencies
                    ? Fourier.of(side).forward(held)
                    : Fourier.of(side).back(held);
        }
        return converted;
    }

    FeatureMaps times(NDArray factor) {
        return new FeatureMaps(side, spectral, held.mul(factor));
    }

    FeatureMaps plus(FeatureMaps other) {
        boolean frequencies = spectral || other.spectral;
        return new FeatureMaps(side, frequencies, as(frequencies).add(other.as(frequencies)));
    }

    static FeatureMaps concat(List<FeatureMaps> parts) {
        boolean frequencies = parts.stream().anyMatch(part -> part.spectral);
        NDList arrays =
                new NDList(parts.stream().map(part -> part.as(frequencies)).toList());
        return new FeatureMaps(parts.getFirst().side, frequencies, NDArrays.concat(arrays, 2));
    }

    /** The sum of circular convolutions that have one stride. */
    FeatureMaps convolved(List<PendingConv> filters) {
        PendingConv first = filters.getFirst();
        int stride = first.window().rows().stride();
        long channels = first.weights().size(2);
        if (filters.size() == 1 && PendingConv.tiles(first.window())) {
            FeatureMaps tiles = phases(stride);
            return new FeatureMaps(
                    tiles.side,
                    tiles.spectral,
                    tiles.held.matMul(first.weights().reshape(-1, channels)));
        }
        Fourier grid = Fourier.of(side / stride);
        NDArray response = filters.stream()
                .map(filter -> filter.response(grid))
                .reduce(NDArray::add)
                .orElseThrow();
        NDArray product = operandByStride.computeIfAbsent(stride, this::operand).matMul(response);
        return new FeatureMaps(side / stride, true, product.reshape(-1, held.size(1), channels));
    }

    /** The spectrum beside {@code i} times itself, to meet a response's real and imaginary parts. */
    private NDArray operand(int stride) {
        NDArray spectrum = phases(stride).as(true);
        long frequencies = spectrum.size(0) / 2;
        NDArray parts = spectrum.reshape(frequencies, 2, held.size(1), -1);
        NDArray signs = held.getManager().create(new float[] {-1, 1}).reshape(2, 1, 1);
        return parts.concat(parts.flip(1).muli(signs), 3).reshape(frequencies, 2 * held.size(1), -1);
    }

    /** The mean of each tile. Two products are quicker than a sum over two axes. */
    public FeatureMaps pooled(int stride) {
        int tiles = side / stride;
        NDArray means = held.getManager().eye(tiles).repeat(1, stride).div(stride);
        NDArray rows = means.matMul(positions().reshape(side, -1)).reshape(tiles, side, -1);
        return byPosition(
                tiles, means.broadcast(tiles, tiles, side).matMul(rows).reshape(-1, held.size(1), held.size(2)));
    }

    /** Moves the phases of a stride into channels, which turns a strided convolution into one of stride 1. */
    private FeatureMaps phases(int stride) {
        if (stride == 1) {
            return this;
        }
        int tiles = side / stride;
        NDArray moved = positions()
                .reshape(tiles, stride, tiles, stride, held.size(1), -1)
                .transpose(0, 2, 4, 1, 3, 5)
                .reshape((long) tiles * tiles, held.size(1), -1);
        return byPosition(tiles, moved);
    }
}
