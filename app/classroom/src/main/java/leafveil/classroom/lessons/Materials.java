package leafveil.classroom.lessons;

import java.io.IOException;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Texts;
import leafveil.classroom.session.TensorImages;
import leafveil.classroom.trace.ProtocolTrace;
import leafveil.images.Picture;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.images.input.FeatureExtractor;
import leafveil.images.leaf.Inspection;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import leafveil.sdk.inference.FeatureExtractors;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** What several lessons share: a leaf, a laboratory model, and one recorded diagnosis. */
public final class Materials {
    private static final int SHOWN_SIDE = 640;
    private static final Lazy<Picture> DRAWN = Lazy.of(() -> DrawnLeaf.EARLY_BLIGHT.draw(SHOWN_SIDE));

    /** A photo that a model takes, with a copy to show and its caption. */
    record Sample(Picture photo, Picture shown, String caption) {}

    final Lazy<Model> model;
    final Lazy<Sample> leaf;
    final Lazy<Picture> weights;
    final Lazy<ProtocolTrace.Result> run;

    private final @Nullable IOSupplier<Picture> chosen;

    Materials(@Nullable IOSupplier<Picture> chosen, String modelName) {
        this.chosen = chosen;
        model = Lazy.of(() -> Zoo.load(modelName));
        leaf = Lazy.of(() ->
                sampleFor(FeatureExtractors.named(model.get().plan().metadata().extractor())));
        weights = Lazy.of(() -> TensorImages.ofWeights(model.get()));
        run = Lazy.of(() -> ProtocolTrace.of(model.get(), leaf.get().photo));
    }

    public static Materials drawn() {
        return new Materials(null, Zoo.FOR_DRAWINGS);
    }

    /** {@code model} may be a crop or any model's name. The crop's first laboratory model runs, which has the ReLUs that the captions speak of. */
    public static Materials of(IOSupplier<Picture> photo, String model) {
        String nearest = Zoo.laboratoryModelFor(model);
        return new Materials(photo, Zoo.LABORATORY.contains(nearest) ? Zoo.cropOf(nearest) : nearest);
    }

    /** The chosen photo, or the drawn leaf where there is none or the extractor would turn it away. */
    Sample sampleFor(FeatureExtractor extractor) throws IOException {
        if (chosen == null) {
            return new Sample(DRAWN.get(), DRAWN.get(), Texts.text("leaf.drawn"));
        }
        Picture photo = chosen.get();
        return extractor.problemWith(Inspection.of(photo)) == null
                ? new Sample(photo, photo.within(SHOWN_SIDE), Texts.text("leaf.chosen"))
                : new Sample(DRAWN.get(), DRAWN.get(), Texts.text("leaf.instead"));
    }
}
