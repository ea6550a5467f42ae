package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.ArrayList;
import java.util.List;
import leafveil.models.compiler.Calibrator;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Parameters;
import leafveil.models.compiler.Parameters.Role;
import leafveil.models.compiler.Window;
import leafveil.models.compiler.WindowAxis;
import leafveil.models.spec.Activation;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Stage;
import leafveil.models.weights.Model;
import leafveil.models.weights.Weights;

/** An integer model run as a float network, which is many times quicker on a batch. */
public final class Teacher {

    private final FloatNetwork network;
    private final Parameters parameters;

    public Teacher(Model model) {
        Plan plan = model.plan();
        network = new FloatNetwork(plan.input(), new Layer.Input(Layer.Relu.STEP, 0));
        List<Integer> tensors = new ArrayList<>(List.of(FloatNetwork.INPUT));
        List<Stage> hidden = plan.stages().subList(0, plan.stages().size() - 1);
        List<List<Integer>> layers = new ArrayList<>();
        for (Stage stage : hidden) {
            layers.add(stage.convs().stream()
                    .map(conv -> network.add(new Layer.Conv(
                            tensors.get(conv.source()),
                            stage.channels(),
                            new Window(slide(conv.rows()), slide(conv.columns())))))
                    .toList());
            int sum = layers.getLast().stream()
                    .reduce((left, right) -> network.add(new Layer.Sum(left, right)))
                    .orElseThrow();
            tensors.add(network.add(new Layer.Relu(network.add(new Layer.Norm(sum)))));
        }
        network.add(new Layer.Classifier(
                tensors.getLast(), plan.metadata().classes().size()));
        parameters = new Parameters(network);
        for (int index = 0; index < hidden.size(); index++) {
            int shift = ((Activation.Relu) hidden.get(index).activation()).shift();
            copyStage(model.weights(index), shift, layers.get(index), tensors.get(index + 1) - 1);
        }
        copyClassifier(model.weights(hidden.size()), (float) plan.calibration().scoreStep());
        int other = plan.metadata().classes().indexOf(ModelMetadata.OTHER);
        if (other >= 0) {
            // Undoes the teacher's prior correction, as a student gets its own when it is calibrated.
            parameters.get(network.size() - 1, Role.BIAS)[other] += (float) Calibrator.OTHER_PRIOR_LOGITS;
        }
    }

    private static WindowAxis slide(ConvAxis axis) {
        return new WindowAxis(
                axis.kernel(), axis.stride(), 1, axis.padBefore(), axis.kernel() - axis.stride() - axis.padBefore());
    }

    private void copyStage(Weights weights, int shift, List<Integer> layers, int norm) {
        float unit = Math.scalb(1f, -shift);
        for (int channel = 0; channel < weights.channels(); channel++) {
            int next = 0;
            for (int conv : layers) {
                float[] kernel = parameters.get(conv, Role.KERNEL);
                int taps = kernel.length / weights.channels();
                for (int tap = 0; tap < taps; tap++) {
                    kernel[channel * taps + tap] = weights.filter(channel)[next++] * unit;
                }
            }
            parameters.get(norm, Role.GAIN)[channel] = 1;
            parameters.get(norm, Role.VARIANCE)[channel] = 1 - Layer.Norm.EPSILON;
            // The integer model rounds down.
            parameters.get(norm, Role.BIAS)[channel] =
                    ((weights.bias(channel, 0) + 0.5f) * unit - 0.5f) * Layer.Relu.STEP;
        }
    }

    private void copyClassifier(Weights weights, float unit) {
        float[] matrix = parameters.get(network.size() - 1, Role.MATRIX);
        int channels = matrix.length / weights.channels();
        for (int label = 0; label < weights.channels(); label++) {
            int[] filter = weights.filter(label);
            for (int tap = 0; tap < filter.length; tap++) {
                matrix[label * channels + tap / (filter.length / channels)] += filter[tap] * unit / Layer.Relu.STEP;
            }
            parameters.get(network.size() - 1, Role.BIAS)[label] = weights.bias(label, 0) * unit;
        }
    }

    NDArray logits(NDManager manager, Minibatch batch) {
        return forward(manager, batch).logits();
    }

    ForwardPass forward(NDManager manager, Minibatch batch) {
        return new ForwardPass(manager, network, parameters, ForwardPass.Mode.USE, batch);
    }

    /** The layer that the classifier reads. */
    int lastActivation() {
        return network.size() - 2;
    }
}
