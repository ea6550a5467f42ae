package leafveil.classroom.attacks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.classroom.session.InProcessSession;
import leafveil.classroom.session.ToyModels;
import leafveil.crypto.Prg;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;
import leafveil.protocol.delphi.circuits.Backend;

/**
 * A toy model's secret weights, and its honest private answers: to a black picture, and then to each pixel alone.
 */
public record ModelExtraction(List<Integer> weights, List<Integer> scores) {
    public static final int SIDE = 10;
    public static final int WEIGHTS = SIDE * SIDE;
    public static final int LARGEST = 99;

    /** The weights are a noisy detector of rings, so that a copy is easy to recognise. */
    public static ModelExtraction run() throws IOException {
        int[] random = Prg.fresh().ints(WEIGHTS + 1);
        double centre = (SIDE - 1) / 2.0;
        int[] weights = IntStream.range(0, WEIGHTS)
                .map(i -> (int) (80 * Math.cos(1.4 * Math.hypot(i % SIDE - centre, Math.floorDiv(i, SIDE) - centre)))
                        + random[i] % 20)
                .toArray();
        Model toy = ToyModels.linear(new Shape(1, SIDE, SIDE), weights, 200 + random[WEIGHTS] % 100);
        List<Integer> scores = new ArrayList<>();
        try (var session = new InProcessSession(toy, OutputPolicy.EXACT)) {
            for (int question = 0; question <= WEIGHTS; question++) {
                scores.add(session.client
                        .classify(Backend.GC, input(question))
                        .scores()
                        .getFirst());
            }
        }
        return new ModelExtraction(Arrays.stream(weights).boxed().toList(), scores);
    }

    public static int[] input(int question) {
        return IntStream.range(0, WEIGHTS)
                .map(pixel -> pixel == question - 1 ? 1 : 0)
                .toArray();
    }

    /** What the client works out for a pixel's weight. */
    public int recovered(int pixel) {
        return scores.get(pixel + 1) - scores.getFirst();
    }

    /** The number of weights recovered exactly after so many answers. */
    public long rightAfter(int answers) {
        return IntStream.range(0, answers - 1)
                .filter(i -> recovered(i) == weights.get(i))
                .count();
    }
}
