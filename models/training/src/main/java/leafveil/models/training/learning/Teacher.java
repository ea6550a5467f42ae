package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.ArrayList;
import java.util.List;
import leafveil.models.compiler.Calibrator;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Network;
import leafveil.models.compiler.Parameters;
import leafveil.models.compiler.Parameters.Role;
import leafveil.models.compiler.Slide;
import leafveil.models.compiler.Window;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Axis;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Plan;
import leafveil.models.plan.Stage;
import leafveil.models.weights.Model;
import leafveil.models.weights.Weights;

/** An integer model run as a float network, which is many times quicker on a batch. */
public final class Teacher {

    private final Network network;
    private final Parameters parameters;

    public Teacher(Model model) {
        Plan plan = model.plan();
        network = new Network(plan.input(), new Layer.Input(Layer.Relu.STEP, 0));
        List<Integer> tensors = new ArrayList<>(List.of(Network.INPUT));
        List<Stage> hidden = plan.stages().subList(0, plan.stages().size() - 1);
        List<List<Integer>> convs = new ArrayList<>();
        for (Stage stage : hidden) {
            convs.add(stage.links().stream()
                    .map(link -> network.add(new Layer.Conv(
                            tensors.get(link.source()),
                            stage.channels(),
                            new Window(slide(link.rows()), slide(link.columns())))))
                    .toList());
            int sum = convs.getLast().stream()
                    .reduce((left, right) -> network.add(new Layer.Sum(left, right)))
                    .orElseThrow();
            tensors.add(network.add(new Layer.Relu(network.add(new Layer.Norm(sum)))));
        }
        network.add(new Layer.Classifier(
                tensors.getLast(), plan.identity().classes().size()));
        parameters = new Parameters(network);
        for (int index = 0; index < hidden.size(); index++) {
            int shift = ((Activation.Relu) hidden.get(index).activation()).shift();
            copyStage(model.weights(index), shift, convs.get(index), tensors.get(index + 1) - 1);
        }
        copyClassifier(model.weights(hidden.size()), (float) plan.calibration().scoreStep());
        int other = plan.identity().classes().indexOf(Identity.OTHER);
        if (other >= 0) {
            // A pupil gets its own handicap when it is calibrated.
            parameters.get(network.size() - 1, Role.BIAS)[other] += (float) Calibrator.OTHER_HANDICAP;
        }
    }

    private static Slide slide(Axis axis) {
        return new Slide(
                axis.kernel(), axis.stride(), 1, axis.padBefore(), axis.kernel() - axis.stride() - axis.padBefore());
    }

    private void copyStage(Weights weights, int shift, List<Integer> convs, int norm) {
        float unit = Math.scalb(1f, -shift);
        for (int channel = 0; channel < weights.channels(); channel++) {
            int next = 0;
            for (int conv : convs) {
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

    NDArray logits(NDManager manager, Batch batch) {
        return forward(manager, batch).logits();
    }

    Forward forward(NDManager manager, Batch batch) {
        return new Forward(manager, network, parameters, Forward.Mode.USE, batch);
    }

    /** The layer that the classifier reads. */
    int lastActivation() {
        return network.size() - 2;
    }
}
