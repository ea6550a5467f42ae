package leafveil.images.input;

import java.util.Optional;
import java.util.stream.Stream;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.PhotoProblem;
import org.jspecify.annotations.Nullable;

/** The feature extractors that need no pretrained weights. Each takes one leaf on a plain surface. */
public sealed interface FixedExtractor extends FeatureExtractor permits LeafGrid, Pixels {
    static Optional<FixedExtractor> named(String name) {
        Stream<FixedExtractor> pixels = Stream.of(Resize.values())
                .flatMap(resize -> Stream.of(new Pixels(resize, false), new Pixels(resize, true)));
        return Stream.concat(Stream.of(new LeafGrid()), pixels)
                .filter(form -> form.storedName().equals(name))
                .findFirst();
    }

    @Override
    default @Nullable PhotoProblem problemWith(Inspection inspection) {
        return inspection.problem();
    }
}
