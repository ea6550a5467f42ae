package leafveil.client;

import java.io.IOException;
import java.nio.file.Path;
import leafveil.images.PhotoException;
import leafveil.images.PhotoReader;
import leafveil.images.Picture;
import leafveil.images.input.FeatureExtractor;
import leafveil.images.input.Features;
import leafveil.images.input.InputForm;
import leafveil.images.leaf.AutoCrop;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.images.leaf.Problem;
import leafveil.models.backbone.Backbone;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Shape;
import leafveil.models.plan.Taxonomy;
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
            return Diagnosis.unreadable(Wording.cause(e));
        }
    }

    public Diagnosis diagnose(Picture picture) throws IOException {
        Inspection inspection = Inspection.of(picture);
        Profile model = classifier.terms();
        String notice = classifier.notice();
        FeatureExtractor extractor = extractorOf(model);
        Problem problem = extractor.problemWith(inspection);
        if (problem != null) {
            return Diagnosis.refused(problem, notice);
        }
        Shape shape = model.input();
        Features features = extractor.extract(inspection, shape.height(), shape.width());
        Classifier.Result result = classifier.classify(current -> inputFor(current, model, features));
        Decision decision = Decision.of(result.terms(), result.answer(), crop);
        return new Diagnosis(
                decision.status(),
                decision.message(),
                decision.problem(),
                new Taxonomy(result.terms().identity()).narrowedTo(decision.crop()),
                decision.label(),
                decision.scores(),
                decision.shortlist(),
                inspection
                        .leafOnSurface()
                        .filter(leaf -> extractor instanceof InputForm || AutoCrop.standsAlone(leaf, picture))
                        .map(Leaf::discolouredShare)
                        .orElse(null),
                result.terms()
                        .maps()
                        .map(maps -> HeatMap.of(maps.width(), result.answer().map(), features.region()))
                        .orElse(null),
                result.cost(),
                notice);
    }

    private FeatureExtractor extractorOf(Profile model) throws IOException {
        FeatureExtractor extractor = FeatureExtractors.named(model.identity().inputForm());
        return featureCache != null && extractor instanceof Backbone backbone
                ? backbone.cachedIn(featureCache)
                : extractor;
    }

    /** A server may have replaced the model since the features were made. */
    private int[] inputFor(Profile current, Profile expected, Features features) throws IOException {
        if (!current.identity().inputForm().equals(expected.identity().inputForm())
                || current.input().area() != expected.input().area()) {
            throw new IOException(
                    "the server has just changed to a model with another input; diagnose the photo again");
        }
        return new Taxonomy(current.identity())
                .input(features.values(), current.input().area(), crop);
    }
}
