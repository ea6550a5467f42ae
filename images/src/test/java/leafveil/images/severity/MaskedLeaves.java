package leafveil.images.severity;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import leafveil.images.Rgb;
import leafveil.images.decoding.PhotoReader;
import leafveil.images.folders.PhotoFiles;
import leafveil.images.leaf.Inspection;

/** Our severity beside that of BRACOL's masks. A leaf that gets no figure counts as 0. */
record MaskedLeaves(List<Pair> pairs) {
    record Pair(double masked, double measured) {}

    static MaskedLeaves in(String split) throws IOException {
        List<Pair> pairs = new ArrayList<>();
        for (Path file : PhotoFiles.under(data().resolve("lesions", split))) {
            if (file.toString().endsWith(".jpg")) {
                int[] mask = PhotoReader.read(Path.of(file.toString().replaceFirst("jpg$", "png")))
                        .toArgb();
                double red = Arrays.stream(mask)
                        .filter(colour -> Rgb.red(colour) > 128)
                        .count();
                double green = Arrays.stream(mask)
                        .filter(colour -> Rgb.green(colour) > 90)
                        .count();
                pairs.add(new Pair(
                        red / (red + green),
                        severityOf(file).map(Severity::fraction).orElse(0.0)));
            }
        }
        return new MaskedLeaves(pairs);
    }

    static Path data() {
        return Path.of(System.getenv("LEAFVEIL_DATA"));
    }

    static Optional<Severity> severityOf(Path photo) throws IOException {
        return Severity.of(Inspection.of(PhotoReader.read(photo)));
    }

    double meanError() {
        return mean(pair -> Math.abs(pair.masked - pair.measured));
    }

    /** Pearson's. */
    double correlation() {
        return covariance(Pair::masked, Pair::measured)
                / Math.sqrt(covariance(Pair::masked, Pair::masked) * covariance(Pair::measured, Pair::measured));
    }

    private double covariance(ToDoubleFunction<Pair> a, ToDoubleFunction<Pair> b) {
        return mean(pair -> a.applyAsDouble(pair) * b.applyAsDouble(pair)) - mean(a) * mean(b);
    }

    private double mean(ToDoubleFunction<Pair> value) {
        return pairs.stream().mapToDouble(value).average().orElseThrow();
    }
}
