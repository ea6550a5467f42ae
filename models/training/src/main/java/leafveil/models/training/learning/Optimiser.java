package leafveil.models.training;

import ai.djl.ndarray.NDArray;
import java.util.Arrays;
import java.util.Map;
import java.util.random.RandomGenerator;
import leafveil.models.compiler.Network;
import leafveil.models.compiler.Parameters;
import leafveil.models.compiler.Parameters.Role;
import leafveil.models.compiler.Parameters.Slot;

/**
 * Muon for the kernels and Adam for the rest. A cell is a long chain of linear layers, which Muon's orthogonalised
 * steps train in far fewer epochs. DJL's own optimisers have no Muon, and no state that a checkpoint could hold.
 */
final class Optimiser {
    private static final float MUON_RATE = 0.012f;
    private static final float ADAM_RATE = 0.005f;
    private static final float MOMENTUM = 0.9f;
    private static final float SQUARE_MOMENTUM = 0.99f;
    private static final int NEWTON_SCHULZ_STEPS = 4;

    private final Checkpoint state;

    Optimiser(Checkpoint state) {
        this.state = state;
    }

    static void initialise(Network network, Parameters parameters, RandomGenerator random) {
        parameters.all().forEach((slot, values) -> {
            switch (slot.role()) {
                case KERNEL, MATRIX -> {
                    for (int i = 0; i < values.length; i++) {
                        values[i] = (float) random.nextGaussian();
                    }
                    normalise(values, network.shape(slot.layer()).channels());
                }
                case GAIN, VARIANCE -> Arrays.fill(values, 1);
                case BIAS, MEAN -> {}
            }
        });
    }

    /** Takes step number {@code step}, counted from 1, at {@code pace} times the full learning rate. */
    void update(Map<Slot, NDArray> learned, int step, float pace) {
        learned.forEach((slot, array) -> {
            if (slot.role() == Role.KERNEL) {
                muon(slot, array, pace);
            } else {
                adam(slot, array.getGradient().toFloatArray(), step, pace);
            }
        });
    }

    private void muon(Slot slot, NDArray kernel, float pace) {
        float[] values = state.parameters().get(slot.layer(), slot.role());
        float[] momentum = state.moments().get(slot.layer(), slot.role());
        float[] direction = kernel.getGradient().toFloatArray();
        for (int i = 0; i < values.length; i++) {
            momentum[i] = MOMENTUM * momentum[i] + direction[i];
            direction[i] += MOMENTUM * momentum[i];
        }
        normalise(direction, 1);
        int rows = (int) kernel.size(0);
        float[] step = orthogonalised(kernel.getManager().create(direction).reshape(rows, -1))
                .toFloatArray();
        for (int i = 0; i < values.length; i++) {
            values[i] -= pace * MUON_RATE * step[i];
        }
        // Batch norm follows every kernel, so its length is free; fixing it fixes the effective learning rate.
        normalise(values, rows);
    }

    /** Pushes every singular value towards 1, with Jordan's quintic Newton-Schulz iteration. */
    private static NDArray orthogonalised(NDArray matrix) {
        NDArray result = matrix;
        for (int i = 0; i < NEWTON_SCHULZ_STEPS; i++) {
            NDArray gram = result.matMul(result.transpose());
            NDArray correction = gram.matMul(gram).muli(2.0315f).addi(gram.muli(-4.7750f));
            result = correction.matMul(result).addi(result.mul(3.4445f));
        }
        return result;
    }

    private void adam(Slot slot, float[] gradient, int step, float pace) {
        float[] values = state.parameters().get(slot.layer(), slot.role());
        float[] mean = state.moments().get(slot.layer(), slot.role());
        float[] square = state.squares().get(slot.layer(), slot.role());
        double rate =
                pace * ADAM_RATE * Math.sqrt(1 - Math.pow(SQUARE_MOMENTUM, step)) / (1 - Math.pow(MOMENTUM, step));
        for (int i = 0; i < values.length; i++) {
            mean[i] += (1 - MOMENTUM) * (gradient[i] - mean[i]);
            square[i] += (1 - SQUARE_MOMENTUM) * (gradient[i] * gradient[i] - square[i]);
            values[i] -= (float) (rate * mean[i] / (Math.sqrt(square[i]) + 1e-6));
        }
    }

    private static void normalise(float[] values, int squaredLength) {
        double sum = 1e-20;
        for (float value : values) {
            sum += value * value;
        }
        float factor = (float) Math.sqrt(squaredLength / sum);
        for (int i = 0; i < values.length; i++) {
            values[i] *= factor;
        }
    }
}
