package leafveil.models.weights;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.spec.Activation;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.DelphiModelSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Shape;
import leafveil.models.spec.Stage;

/** An integer model. The constructor refuses one whose sums could overflow their rings on any input. */
public final class Model implements ClearModel {
    private final Plan plan;
    private final List<Weights> weights;

    public Model(Plan plan, List<Weights> weights) {
        if (weights.size() != plan.stages().size()) {
            throw new IllegalArgumentException("each stage needs its weights");
        }
        for (int index = 0; index < weights.size(); index++) {
            Stage stage = plan.stages().get(index);
            Weights own = weights.get(index);
            boolean biasesFit = own.biasesPerChannel() == 1
                    || own.biasesPerChannel() == stage.sumShape().area();
            if (own.channels() != stage.channels() || !biasesFit || own.weightBits() > stage.weightBits()) {
                throw new IllegalArgumentException("the weights of stage " + (index + 1) + " do not fit its plan");
            }
            if (own.ringBits(stage.convs(), plan.stages()) > stage.ringBits()) {
                throw new IllegalArgumentException("stage " + (index + 1) + " can overflow its ring");
            }
        }
        this.plan = plan;
        this.weights = List.copyOf(weights);
    }

    public Plan plan() {
        return plan;
    }

    public Model with(Calibration calibration) {
        return new Model(new Plan(plan.metadata(), plan.input(), plan.stages(), calibration), weights);
    }

    /** The same model, with one class's score higher by a constant. */
    public Model withScoreRaised(int label, int amount) {
        var builder = new Builder(plan.input());
        for (int index = 0; index < weights.size(); index++) {
            Stage stage = plan.stages().get(index);
            Weights own = weights.get(index);
            builder.add(
                    stage.convs(),
                    index < weights.size() - 1 ? own : own.withBiasRaised(label, amount),
                    stage.activation());
        }
        return builder.build(plan.metadata(), 1).with(plan.calibration());
    }

    public Weights weights(int stage) {
        return weights.get(stage);
    }

    /** The class scores, computed in the clear. */
    public int[] evaluate(int[] input) {
        return tensors(input).getLast();
    }

    @Override
    public DelphiModelSpec spec(OutputPolicy policy) {
        return new DelphiModelSpec(plan, policy);
    }

    @Override
    public ModelOutput answer(int[] input, OutputPolicy policy) {
        var spec = new DelphiModelSpec(plan, policy);
        List<int[]> tensors = tensors(input);
        List<Integer> scores = Arrays.stream(tensors.getLast()).boxed().toList();
        int best = scores.indexOf(Collections.max(scores));
        boolean clearLead = IntStream.range(0, scores.size())
                .allMatch(rival -> rival == best || (long) scores.get(best) - scores.get(rival) >= spec.clearLead());
        return new ModelOutput(
                best,
                clearLead,
                policy == OutputPolicy.LABEL
                        ? List.of()
                        : spec.rounding()
                                .map(rounding -> rounding.rounded(scores, best))
                                .orElse(scores),
                spec.mapStage()
                        .map(maps -> GradCam.map(this, maps, tensors, best))
                        .orElse(List.of()));
    }

    /** The input, each stage's activations, and the scores. */
    private List<int[]> tensors(int[] input) {
        plan.requireInput(input);
        List<int[]> tensors = new ArrayList<>();
        tensors.add(input);
        for (int index = 0; index < weights.size(); index++) {
            Stage stage = plan.stages().get(index);
            int[] sums = weights.get(index).apply(stage, tensors);
            tensors.add(stage.activation().apply(sums));
        }
        return tensors;
    }

    /** Builds a model stage by stage, giving each the narrowest ring that is safe. */
    public static final class Builder {
        private final Shape input;
        private final List<Stage> stages = new ArrayList<>();
        private final List<Weights> weights = new ArrayList<>();

        public Builder(Shape input) {
            this.input = input;
        }

        /** The largest value in the input or in an added stage's output. */
        public int maxOf(int tensor) {
            return Plan.maxOf(tensor, stages);
        }

        /** Adds a stage and returns the shape of its output. */
        public Shape add(List<ConvSpec> convs, Weights own, Activation activation) {
            int ringBits = Math.max(own.ringBits(convs, stages), Stage.leastRingBits(activation));
            stages.add(new Stage(own.channels(), convs, own.weightBits(), ringBits, activation));
            weights.add(own);
            return stages.getLast().shape();
        }

        /** Until it is calibrated, the model is never sure. */
        public Model build(ModelMetadata metadata, double scoreStep) {
            return new Model(new Plan(metadata, input, stages, new Calibration(scoreStep, 1)), weights);
        }
    }
}
