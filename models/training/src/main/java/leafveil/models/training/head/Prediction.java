package leafveil.models.training.head;

import java.util.Arrays;
import java.util.List;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Posterior;
import leafveil.models.spec.Taxonomy;
import leafveil.models.training.data.Embedding;
import leafveil.models.weights.Model;

/** A model's best guess for a held-out photo, with no crop named, as a client would read it. */
public record Prediction(Taxonomy.Taxon truth, Taxonomy.Taxon guess, double confidence) {
    public static List<Prediction> of(Model model, List<Embedding> views) {
        var taxonomy = new Taxonomy(model.metadata());
        return views.parallelStream()
                .map(view -> of(taxonomy, releasedLogits(model, taxonomy, view), view.label()))
                .toList();
    }

    static Prediction of(Taxonomy taxonomy, double[] logits, int label) {
        var posterior = new Posterior(taxonomy, Calibration.softmax(logits), "");
        Posterior.Ranked<String> best = posterior.labels().getFirst();
        return new Prediction(
                taxonomy.taxa().get(label), new Taxonomy.Taxon(posterior.crop(), best.value()), best.probability());
    }

    /** From the rounded scores that a client gets by default. */
    private static double[] releasedLogits(Model model, Taxonomy taxonomy, Embedding view) {
        double step = model.plan().calibration().scoreStep();
        return model.answer(inputOf(model, taxonomy, view), OutputPolicy.SCORES).scores().stream()
                .mapToDouble(score -> score * step)
                .toArray();
    }

    private static int[] inputOf(Model model, Taxonomy taxonomy, Embedding view) {
        return taxonomy.input(view.values(), model.plan().input().area(), "");
    }

    static double[] logitsOf(Model model, Taxonomy taxonomy, Embedding view) {
        return logitsOf(model, inputOf(model, taxonomy, view));
    }

    static double[] logitsOf(Model model, int[] input) {
        double step = model.plan().calibration().scoreStep();
        return Arrays.stream(model.evaluate(input))
                .mapToDouble(score -> score * step)
                .toArray();
    }

    public boolean right() {
        return guess.equals(truth);
    }

    /** Whether it is a wrong diagnosis once it is sure enough. */
    boolean misleads() {
        return !right() && !guess.label().equals(ModelMetadata.OTHER);
    }
}
