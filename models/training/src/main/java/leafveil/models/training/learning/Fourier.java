package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import leafveil.models.compiler.Window;

/**
 * The 2-D DFT of one square grid, as two products with real matrices. It keeps half of the frequencies, since the
 * others are their conjugates, each as a real and an imaginary part.
 */
final class Fourier {
    private static final Map<Integer, Fourier> GRIDS = new ConcurrentHashMap<>();

    private final int side;
    private final int rows;
    private final float[] down;
    private final float[] downBack;
    private final float[] across;
    private final Map<Window, float[]> responses = new ConcurrentHashMap<>();

    static Fourier of(int side) {
        return GRIDS.computeIfAbsent(side, Fourier::new);
    }

    private Fourier(int side) {
        this.side = side;
        rows = side / 2 + 1;
        down = new float[2 * rows * side];
        downBack = new float[down.length];
        for (int i = 0; i < down.length; i++) {
            int frequency = i / side / 2;
            down[i] = wave(-frequency * (i % side), i / side % 2);
            downBack[i] = down[i] * (2 * frequency % side == 0 ? 1 : 2) / (side * side);
        }
        across = new float[4 * side * side];
        for (int i = 0; i < across.length; i++) {
            int output = i / (2 * side);
            int input = i % (2 * side);
            across[i] = wave(-(output / 2) * (input % side), output % 2 - input / side);
        }
    }

    /** The cosine for part 0, the sine for part 1 and its negative for part -1. */
    private float wave(int turns, int part) {
        return (float) Math.cos(2 * Math.PI * turns / side - part * Math.PI / 2);
    }

    int frequencies() {
        return rows * side;
    }

    /** From [place, photo, channel] to [frequency and part, photo, channel]. */
    NDArray forward(NDArray values) {
        NDManager manager = values.getManager();
        NDArray halfway = manager.create(down).reshape(-1, side).matMul(values.reshape(side, -1));
        return eachRow(manager.create(across).reshape(2L * side, -1), halfway)
                .reshape(-1, values.size(1), values.size(2));
    }

    NDArray back(NDArray spectrum) {
        NDManager manager = spectrum.getManager();
        NDArray halfway = eachRow(manager.create(across).reshape(2L * side, -1).transpose(), spectrum);
        return manager.create(downBack)
                .reshape(-1, side)
                .transpose()
                .matMul(halfway.reshape(2L * rows, -1))
                .reshape(-1, spectrum.size(1), spectrum.size(2));
    }

    private NDArray eachRow(NDArray matrix, NDArray values) {
        return matrix.broadcast(rows, 2L * side, 2L * side).matMul(values.reshape(rows, 2L * side, -1));
    }

    /**
     * The matrix from a kernel's taps to its response on this output grid. Its rows go by frequency, then part, then the
     * phase of the stride.
     */
    NDArray response(NDManager manager, Window window) {
        return manager.create(responses.computeIfAbsent(window, this::tabulate)).reshape(-1, window.taps());
    }

    private float[] tabulate(Window window) {
        int stride = window.rows().stride();
        int phases = stride * stride;
        float[] table = new float[frequencies() * 2 * phases * window.taps()];
        for (int tap = 0; tap < window.taps(); tap++) {
            int y = window.rows().offset(tap / window.columns().kernel());
            int x = window.columns().offset(tap % window.columns().kernel());
            int phase = Math.floorMod(y, stride) * stride + Math.floorMod(x, stride);
            for (int row = 0; row < 2 * frequencies(); row++) {
                int turns = row / 2 / side * Math.floorDiv(y, stride) + row / 2 % side * Math.floorDiv(x, stride);
                table[(row * phases + phase) * window.taps() + tap] = wave(turns, row % 2);
            }
        }
        return table;
    }
}
