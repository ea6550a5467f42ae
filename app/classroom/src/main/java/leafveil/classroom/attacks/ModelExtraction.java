package leafveil.classroom.attacks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.classroom.session.InProcessSession;
import leafveil.classroom.session.TensorImages;
import leafveil.classroom.session.ToyModels;
import leafveil.crypto.Prg;
import leafveil.images.Picture;
import leafveil.images.input.Pixels;
import leafveil.images.input.Resize;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Shape;
import leafveil.protocol.delphi.circuits.Backend;

/** A toy model's secret weights, and what a client works out from honest private answers, one weight for each. */
public record ModelExtraction(List<Integer> weights, List<Integer> recovered) {
    public static final int SIDE = 16;

    private static final int UNKNOWN = 0x1A7F37;

    /** The weights are a picture's grey levels, so that a recovered one is easy to recognise. */
    public static ModelExtraction of(Picture secret) throws IOException {
        int[] weights = new Pixels(Resize.AREA, true).of(secret, SIDE, SIDE);
        List<Integer> recovered = new ArrayList<>();
        try (var session = new InProcessSession(
                ToyModels.linear(new Shape(1, SIDE, SIDE), weights, Prg.fresh().ints(1)[0] >> 20),
                OutputPolicy.EXACT)) {
            int bias = scoreOf(session, new int[weights.length]);
            for (int pixel = 0; pixel < weights.length; pixel++) {
                int[] dot = new int[weights.length];
                dot[pixel] = 1;
                recovered.add(scoreOf(session, dot) - bias);
            }
        }
        return new ModelExtraction(Arrays.stream(weights).boxed().toList(), recovered);
    }

    public Picture secret() {
        return TensorImages.ofColours(SIDE, i -> TensorImages.grey(weights.get(i)));
    }

    public Picture knownAfter(int answers) {
        return TensorImages.ofColours(
                SIDE, i -> i < recoveredAfter(answers) ? TensorImages.grey(recovered.get(i)) : UNKNOWN);
    }

    /** The number of weights recovered exactly after so many answers. */
    public long rightAfter(int answers) {
        return IntStream.range(0, recoveredAfter(answers))
                .filter(i -> recovered.get(i).equals(weights.get(i)))
                .count();
    }

    /** The first answer gives the bias. */
    private static int recoveredAfter(int answers) {
        return Math.max(0, answers - 1);
    }

    private static int scoreOf(InProcessSession session, int[] input) throws IOException {
        return session.client.classify(Backend.GC, input).scores().getFirst();
    }
}
