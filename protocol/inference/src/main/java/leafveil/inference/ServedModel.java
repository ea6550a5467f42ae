package leafveil.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.inference.activation.ActivationServer;
import leafveil.inference.linear.CircuitPrivacy;
import leafveil.inference.linear.FactorMemory;
import leafveil.inference.linear.Factors;
import leafveil.inference.linear.Packing;
import leafveil.inference.release.Disclosure;
import leafveil.inference.wire.Request;
import leafveil.models.Sha256;
import leafveil.models.plan.Release;
import leafveil.models.plan.Stage;
import leafveil.models.plan.Terms;
import leafveil.models.weights.GradCam;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;
import leafveil.models.weights.Weights;
import org.jspecify.annotations.Nullable;

/** A model made ready to serve, shared by all its connections. Its stages are {@link Terms#linearStages}. */
public final class ServedModel {
    private static final int BUFFER_BYTES = 1 << 20;

    private final Model model;
    private final Terms terms;
    private final List<Stage> stages;
    private final List<Weights> weights = new ArrayList<>();
    private final List<Factors> factors = new ArrayList<>();
    private final Disclosure disclosure;
    private final long offlineBytes;
    private final long onlineBytes;
    private byte @Nullable [] fingerprint;

    /** Refuses a model whose weights the noise flood could not hide. */
    public ServedModel(Model model, Release release) {
        this.model = model;
        terms = new Terms(model.plan(), release);
        CircuitPrivacy.require(terms);
        stages = terms.linearStages();

        for (Stage stage : stages) {
            weights.add(
                    weights.size() < model.plan().stages().size()
                            ? model.weights(weights.size())
                            : GradCam.weights(model, stage));
            factors.add(new Factors(new Packing(stage), weights.getLast(), FactorMemory.SHARED));
        }
        disclosure = new Disclosure(terms);
        // Each tensor and each stage's sums are held a few times over, as shares, masked and packed.
        long values = model.plan().input().size()
                + stages.stream().mapToLong(stage -> stage.sumShape().size()).sum();
        onlineBytes = BUFFER_BYTES + values * 6 * Integer.BYTES;
        offlineBytes = IntStream.range(0, model.plan().stages().size())
                .mapToLong(stage -> Math.max(
                        factors.get(stage).packing().queryBytes(), ActivationServer.workingBytes(model.plan(), stage)))
                .reduce(disclosure.workingBytes(), Math::max);
    }

    /** About the most memory that one request holds at a time. */
    public long workingBytes(Request.Kind kind) {
        return onlineBytes + (kind == Request.Kind.SPEND ? 0 : offlineBytes);
    }

    Disclosure disclosure() {
        return disclosure;
    }

    public Model model() {
        return model;
    }

    public Terms terms() {
        return terms;
    }

    Factors factors(int stage) {
        return factors.get(stage);
    }

    int sumCount(int stage) {
        return stages.get(stage).sumShape().size();
    }

    int[] apply(int stage, List<int[]> tensors) {
        return weights.get(stage).apply(stages.get(stage), tensors);
    }

    /** Tells this version of the weights and the terms from any other. It never leaves the server. */
    synchronized byte[] fingerprint() {
        if (fingerprint == null) {
            fingerprint = Sha256.of(ModelFile.checksum(model), terms.encode());
        }
        return fingerprint;
    }
}
