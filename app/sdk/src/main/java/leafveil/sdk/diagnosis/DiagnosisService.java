package leafveil.sdk.diagnosis;

import java.io.IOException;
import java.nio.file.Path;
import leafveil.images.Picture;
import leafveil.images.decoding.PhotoException;
import leafveil.images.decoding.PhotoReader;
import leafveil.images.input.FeatureExtractor;
import leafveil.images.input.Features;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.PhotoProblem;
import leafveil.images.severity.Severity;
import leafveil.models.backbone.Backbone;
import leafveil.models.spec.ModelSpec;
import leafveil.models.spec.Shape;
import leafveil.models.spec.Taxonomy;
import leafveil.protocol.api.Inference;
import leafveil.sdk.inference.Classifier;
import leafveil.sdk.inference.Fallback;
import leafveil.sdk.inference.FeatureExtractors;
import org.jspecify.annotations.Nullable;

/** From a photo to its diagnosis. A bad photo is a result; only a failure to reach or feed the model is an exception. */
public final class DiagnosisService {
    private final Classifier classifier;
    private final String crop;
    private final @Nullable Path featureCache;

    public DiagnosisService(Classifier classifier) {
        this(classifier, classifier.wanted(), null);
    }

    /** {@code crop} narrows a model that has it among others. {@code featureCache} is for photos that are measured again and again. */
    public DiagnosisService(Classifier classifier, String crop, @Nullable Path featureCache) {
        this.classifier = classifier;
        this.crop = crop;
        this.featureCache = featureCache;
    }

    public Diagnosis diagnose(Path photo) throws IOException {
        try {
            return diagnose(PhotoReader.read(photo));
        } catch (PhotoException e) {
            return Diagnosis.unreadable(e);
        }
    }

    public Diagnosis diagnose(Picture picture) throws IOException {
        return diagnose(picture, true);
    }

    /** For evaluation, where severity would take longer than a small model does. */
    public Diagnosis diagnoseWithoutSeverity(Picture picture) throws IOException {
        return diagnose(picture, false);
    }

    private Diagnosis diagnose(Picture picture, boolean withSeverity) throws IOException {
        Inspection inspection = Inspection.of(picture);
        ModelSpec model = classifier.spec();
        Fallback fallback = classifier.fallback();
        FeatureExtractor extractor = extractorOf(model);
        PhotoProblem problem = extractor.problemWith(inspection);
        if (problem != null) {
            return Diagnosis.refused(problem, fallback);
        }
        Shape shape = model.input();
        Features features = extractor.extract(inspection, shape.height(), shape.width());
        Inference result = classifier.classify(current -> inputFor(current, model, features));
        Decision decision = Decision.of(result.spec(), result.output(), crop);
        return new Diagnosis(
                decision.status(),
                decision.explanation(),
                new Taxonomy(result.spec().metadata()).narrowedTo(decision.crop()),
                decision.label(),
                decision.scores(),
                decision.shortlist(),
                withSeverity ? Severity.of(inspection).map(Severity::fraction).orElse(null) : null,
                result.spec()
                        .maps()
                        .map(maps -> HeatMap.of(maps.width(), result.output().map(), features.region()))
                        .orElse(null),
                result.cost(),
                fallback);
    }

    private FeatureExtractor extractorOf(ModelSpec model) throws IOException {
        FeatureExtractor extractor = FeatureExtractors.named(model.metadata().extractor());
        return featureCache != null && extractor instanceof Backbone backbone
                ? backbone.cachedIn(featureCache)
                : extractor;
    }

    /** A server may have replaced the model since the features were made. */
    private int[] inputFor(ModelSpec current, ModelSpec expected, Features features) throws IOException {
        if (!current.metadata().extractor().equals(expected.metadata().extractor())
                || current.input().area() != expected.input().area()) {
            throw new InputChangedException();
        }
        return new Taxonomy(current.metadata())
                .input(features.values(), current.input().area(), crop);
    }
}
