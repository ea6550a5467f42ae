package leafveil.classroom;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.Prg;
import leafveil.images.Picture;
import leafveil.images.input.Pixels;
import leafveil.images.input.Resize;
import leafveil.inference.wire.Backend;
import leafveil.models.plan.Release;
import leafveil.models.plan.Shape;

/** A toy model's secret weights, and what a client works out from honest private answers, one weight for each. */
public record WeightTheft(List<Integer> weights, List<Integer> recovered) {
    public static final int SIDE = 16;

    private static final int UNKNOWN = 0x1A7F37;

    /** The weights are the greys of a picture, so that they are known when they are seen. */
    public static WeightTheft of(Picture secret) throws IOException {
        int[] weights = new Pixels(Resize.AREA, true).of(secret, SIDE, SIDE);
        List<Integer> recovered = new ArrayList<>();
        try (var duet = new Duet(
                Toys.linear(new Shape(1, SIDE, SIDE), weights, Prg.fresh().ints(1)[0] >> 20), Release.SCORES)) {
            int bias = scoreOf(duet, new int[weights.length]);
            for (int pixel = 0; pixel < weights.length; pixel++) {
                int[] dot = new int[weights.length];
                dot[pixel] = 1;
                recovered.add(scoreOf(duet, dot) - bias);
            }
        }
        return new WeightTheft(Arrays.stream(weights).boxed().toList(), recovered);
    }

    public Picture secret() {
        return Drawings.ofColours(SIDE, i -> Drawings.grey(weights.get(i)));
    }

    public Picture knownAfter(int answers) {
        return Drawings.ofColours(SIDE, i -> i < recoveredAfter(answers) ? Drawings.grey(recovered.get(i)) : UNKNOWN);
    }

    /** How many weights are then known exactly. */
    public long rightAfter(int answers) {
        return IntStream.range(0, recoveredAfter(answers))
                .filter(i -> recovered.get(i).equals(weights.get(i)))
                .count();
    }

    /** The first answer gives the bias. */
    private static int recoveredAfter(int answers) {
        return Math.max(0, answers - 1);
    }

    private static int scoreOf(Duet duet, int[] input) throws IOException {
        return duet.client.classify(Backend.GC, input).scores().getFirst();
    }
}
