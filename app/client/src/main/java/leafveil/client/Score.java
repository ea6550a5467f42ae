package leafveil.client;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import leafveil.models.plan.Profile;

/** How likely the model finds one class. */
public record Score(String label, double probability) {
    /** A model's integer scores as calibrated probabilities, best first. */
    public static List<Score> ranked(Profile plan, List<Integer> scores) {
        if (scores.isEmpty()) {
            return List.of();
        }
        double[] probabilities = plan.calibration()
                .probabilities(scores.stream().mapToInt(Integer::intValue).toArray());
        return IntStream.range(0, scores.size())
                .mapToObj(i -> new Score(plan.identity().classes().get(i), probabilities[i]))
                .sorted(Comparator.comparingDouble(Score::probability).reversed())
                .toList();
    }

    /** A label as people write it: {@code early-blight} is "Early blight". */
    public static String title(String label) {
        String words = label.replace('-', ' ').replace('_', ' ');
        int first = words.offsetByCodePoints(0, 1);
        return words.substring(0, first).toUpperCase(Locale.ROOT) + words.substring(first);
    }

    @Override
    public String toString() {
        return label + " (" + Wording.percent(probability) + ")";
    }
}
