package leafveil.models.spec.encoder;

import java.util.Arrays;
import java.util.stream.IntStream;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Shape;

/** A leaf's grid as 16 patches, each with the mean and the spread of every channel. This takes no weights, so the client does it. */
public final class PatchTokens {
    private static final Shape GRID = LeafGridSpec.SHAPE;

    public static final int PATCH = 8;
    public static final int COUNT = GRID.area() / PATCH / PATCH;
    public static final int FEATURES = 2 * GRID.channels();

    /** Added to a variance, so that its root has a slope. */
    public static final float EPSILON = 1e-3f;

    private PatchTokens() {}

    /** By token and feature. */
    public static double[][] of(int[] grid) {
        int across = GRID.width() / PATCH;
        double[][] tokens = new double[COUNT][FEATURES];
        for (int token = 0; token < COUNT; token++) {
            for (int channel = 0; channel < GRID.channels(); channel++) {
                int corner = channel * GRID.area() + (token / across * GRID.width() + token % across) * PATCH;
                double[] values = IntStream.range(0, PATCH * PATCH)
                        .mapToDouble(i -> grid[corner + i / PATCH * GRID.width() + i % PATCH] * Plan.INPUT_GAIN
                                + Plan.INPUT_OFFSET)
                        .toArray();
                double mean = Arrays.stream(values).sum() / values.length;
                double variance = Arrays.stream(values)
                                .map(value -> (value - mean) * (value - mean))
                                .sum()
                        / values.length;
                tokens[token][channel] = mean;
                tokens[token][GRID.channels() + channel] = Math.sqrt(variance + EPSILON);
            }
        }
        return tokens;
    }
}
