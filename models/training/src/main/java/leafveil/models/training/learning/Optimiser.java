package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Parameters;
import leafveil.models.compiler.Parameters.Role;
import leafveil.models.compiler.Parameters.Slot;

/**
 * Muon for the kernels and Adam for the rest. A cell is a long chain of linear layers, which Muon's orthogonalised
 * steps train in far fewer epochs. DJL's own optimisers have no Muon, and no state that a checkpoint could hold.
 */
final class Optimiser {
    private static final float MUON_RATE = 0.03f;
    private static final float ADAM_RATE = 0.007f;
    private static final float BLEND_RATE = 0.05f;
    private static final float MOMENTUM = 0.9f;

    private static final int NEWTON_SCHULZ_STEPS = 4;

    private final Parameters parameters;
    private final Parameters moments;
    private final Parameters squares;

    Optimiser(FloatNetwork network, Parameters parameters) {
        this.parameters = parameters;
        moments = new Parameters(network);
        squares = new Parameters(network);
    }

    static void initialise(FloatNetwork network, Parameters parameters, RandomGenerator random) {
        parameters.all().forEach((slot, values) -> {
            switch (slot.role()) {
                case KERNEL, MATRIX -> {
                    for (int i = 0; i < values.length; i++) {
                        values[i] = (float) random.nextGaussian();
                    }
                    normalise(values, network.shape(slot.layer()).channels());
                }
                // A sigmoid is nearly straight over a spread of 1.
                case GAIN -> Arrays.fill(values, network.curve() == ActivationFunction.SIGMOID ? 3 : 1);
                case VARIANCE -> Arrays.fill(values, 1);
                case BIAS, MEAN, BLEND_LOGITS -> {}
            }
        });
    }

    List<float[]> state() {
        return Stream.of(parameters, moments, squares)
                .flatMap(each -> each.all().values().stream())
                .toList();
    }

    /** Takes a step against an array's gradient, at {@code learningRateScale} times the full learning rate. */
    void update(Slot slot, NDArray array, float learningRateScale) {
        if (slot.role() == Role.KERNEL) {
            muon(slot, array, learningRateScale);
        } else {
            adam(
                    slot,
                    array.getGradient().toFloatArray(),
                    learningRateScale * (slot.role() == Role.BLEND_LOGITS ? BLEND_RATE : ADAM_RATE));
        }
    }

    private void muon(Slot slot, NDArray kernel, float learningRateScale) {
        float[] values = parameters.get(slot.layer(), slot.role());
        float[] momentum = moments.get(slot.layer(), slot.role());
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
            values[i] -= learningRateScale * MUON_RATE * step[i];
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

    private void adam(Slot slot, float[] gradient, float rate) {
        Function<Parameters, float[]> own = all -> all.get(slot.layer(), slot.role());
        Adam.step(own.apply(parameters), gradient, own.apply(moments), own.apply(squares), rate);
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
