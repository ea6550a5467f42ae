package leafveil.models.backbone;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One block's output: the class token, and then the patches row by row. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BlockOutput(float[] values) {
    double[] classToken() {
        return IntStream.range(0, DinoV2.WIDTH).mapToDouble(i -> values[i]).toArray();
    }

    double[] mean() {
        double[] mean = new double[DinoV2.WIDTH];
        for (int patch = 0; patch < DinoV2.PATCHES; patch++) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += at(patch, i) / DinoV2.PATCHES;
            }
        }
        return mean;
    }

    /** How much each channel varies over the patches, which shows small lesions that the mean hides. Centred on zero. */
    double[] logVariance() {
        double[] mean = mean();
        double[] variance = new double[mean.length];
        for (int patch = 0; patch < DinoV2.PATCHES; patch++) {
            for (int i = 0; i < mean.length; i++) {
                double gap = at(patch, i) - mean[i];
                variance[i] += gap * gap / DinoV2.PATCHES;
            }
        }
        double[] logs =
                Arrays.stream(variance).map(each -> Math.log(each + 1e-6)).toArray();
        double middle = Arrays.stream(logs).average().orElseThrow();
        return Arrays.stream(logs).map(each -> each - middle).toArray();
    }

    /** The patches summed into a coarser grid. Channels that are {@code channels} apart are summed too: a fixed projection. */
    double[] grid(int channels, int side) {
        double[] grid = new double[channels * side * side];
        int step = DinoV2.PATCHES_PER_SIDE / side;
        for (int patch = 0; patch < DinoV2.PATCHES; patch++) {
            int cell = patch / DinoV2.PATCHES_PER_SIDE / step * side + patch % DinoV2.PATCHES_PER_SIDE / step;
            for (int i = 0; i < DinoV2.WIDTH; i++) {
                grid[i % channels * side * side + cell] += at(patch, i);
            }
        }
        return grid;
    }

    private double at(int patch, int channel) {
        return values[(1 + patch) * DinoV2.WIDTH + channel];
    }
}
