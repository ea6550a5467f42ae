package leafveil.models.weights;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Calibration;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Link;
import leafveil.models.plan.Plan;
import leafveil.models.plan.Release;
import leafveil.models.plan.Shape;
import leafveil.models.plan.Stage;
import leafveil.models.plan.Terms;

/** An integer model. One cannot be made whose sums could overflow their rings on any input. */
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
            if (own.ringBits(stage.links(), plan.stages()) > stage.ringBits()) {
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
        return new Model(new Plan(plan.identity(), plan.input(), plan.stages(), calibration), weights);
    }

    /** The same model, with one class's score higher by a constant. */
    public Model withScoreRaised(int label, int amount) {
        var builder = new Builder(plan.input());
        for (int index = 0; index < weights.size(); index++) {
            Stage stage = plan.stages().get(index);
            Weights own = weights.get(index);
            builder.add(
                    stage.links(),
                    index < weights.size() - 1 ? own : own.withBiasRaised(label, amount),
                    stage.activation());
        }
        return builder.build(plan.identity(), 1).with(plan.calibration());
    }

    public Weights weights(int stage) {
        return weights.get(stage);
    }

    /** The class scores, computed in the clear. */
    public int[] evaluate(int[] input) {
        return tensors(input).getLast();
    }

    @Override
    public Terms profile(Release release) {
        return new Terms(plan, release);
    }

    @Override
    public Answer answer(int[] input, Release release) {
        var terms = new Terms(plan, release);
        List<int[]> tensors = tensors(input);
        List<Integer> scores = Arrays.stream(tensors.getLast()).boxed().toList();
        int best = scores.indexOf(Collections.max(scores));
        boolean clearLead = IntStream.range(0, scores.size())
                .allMatch(rival -> rival == best || (long) scores.get(best) - scores.get(rival) >= terms.clearLead());
        return new Answer(
                best,
                clearLead,
                release.includes(Release.SCORES) ? scores : List.of(),
                terms.mapStage()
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
        public Shape add(List<Link> links, Weights own, Activation activation) {
            int ringBits = Math.max(own.ringBits(links, stages), Stage.leastRingBits(activation));
            stages.add(new Stage(own.channels(), links, own.weightBits(), ringBits, activation));
            weights.add(own);
            return stages.getLast().shape();
        }

        /** Until it is calibrated, the model is never sure. */
        public Model build(Identity identity, double scoreStep) {
            return new Model(new Plan(identity, input, stages, new Calibration(scoreStep, 1)), weights);
        }
    }
}
