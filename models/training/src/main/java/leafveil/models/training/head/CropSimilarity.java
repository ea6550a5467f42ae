package leafveil.models.training.head;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leafveil.models.training.data.Embedding;

/**
 * A linear score of how near a photo is to a crop's training photos: 0 on average for those, in the field and in the
 * laboratory alike, and -1 for all the others.
 */
final class CropSimilarity {
    /** With fewer views of a kind than this fraction, their mean says little. */
    private static final double MIN_KIND_FRACTION = 0.03;

    private CropSimilarity() {}

    /** The minimum-norm linear score with those means. */
    static LinearScore to(Predicate<Embedding> ofCrop, List<Embedding> views, Standardiser standardiser) {
        List<Embedding> own = views.stream().filter(ofCrop).toList();
        double[] rest = meanOf(views.stream().filter(ofCrop.negate()).toList(), standardiser);
        List<double[]> kinds = own.stream().collect(Collectors.partitioningBy(Embedding::onSurface)).values().stream()
                .filter(kind -> kind.size() > MIN_KIND_FRACTION * own.size())
                .map(kind -> meanOf(kind, standardiser))
                .map(mean -> IntStream.range(0, mean.length)
                        .mapToDouble(i -> mean[i] - rest[i])
                        .toArray())
                .toList();
        // It points at the place nearest to the others' mean on the line through the two kinds' means.
        double[] a = kinds.getFirst();
        double[] b = kinds.getLast();
        double fraction = (dot(a, a) - dot(a, b)) / Math.max(1e-9, dot(a, a) - 2 * dot(a, b) + dot(b, b));
        double[] nearest = IntStream.range(0, a.length)
                .mapToDouble(i -> a[i] + fraction * (b[i] - a[i]))
                .toArray();
        double squaredLength = Math.max(1e-9, dot(nearest, nearest));
        double[] weights =
                Arrays.stream(nearest).map(value -> value / squaredLength).toArray();
        return standardiser.onBytes(weights, -1 - dot(weights, rest));
    }

    private static double[] meanOf(List<Embedding> views, Standardiser standardiser) {
        double[] mean = new double[Standardiser.SIZE];
        for (Embedding view : views) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += standardiser.valueOf(view, i) / views.size();
            }
        }
        return mean;
    }

    private static double dot(double[] left, double[] right) {
        return IntStream.range(0, left.length)
                .mapToDouble(i -> left[i] * right[i])
                .sum();
    }
}
