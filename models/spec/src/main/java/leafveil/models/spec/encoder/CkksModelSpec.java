package leafveil.models.spec.encoder;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.ModelSpec;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.PlanCodec;
import leafveil.models.spec.Require;
import leafveil.models.spec.Shape;

/**
 * The public spec of an encoder under CKKS.
 *
 * @param width the features of each token between blocks
 * @param scaleBits the precision of the encrypted arithmetic
 */
public record CkksModelSpec(
        ModelMetadata metadata, Calibration calibration, int width, int heads, int blocks, int scaleBits)
        implements ModelSpec {
    /** The logit, before calibration, that one unit of a score stands for. */
    public static final double SCORE_UNIT = 1e-4;

    /** How far an encrypted logit may be from the clear one. It is measured, not proved. */
    public static final double TOLERANCE = 0.01;

    public static final int MIN_SCALE_BITS = 22;
    public static final int MAX_SCALE_BITS = 36;

    /** A polynomial diverges on inputs unlike those that it learned from. Logits beyond this mean nothing. */
    private static final double MAX_LOGIT = 100;

    private static final int MAX_WIDTH = 64;
    private static final int MAX_BLOCKS = 8;

    public CkksModelSpec {
        Require.within("an encoder's width", width, 1, MAX_WIDTH);
        Require.within("an encoder's heads", heads, 1, width);
        Require.that(
                width % heads == 0 && PatchTokens.COUNT % (width / heads) == 0,
                "a head's width must divide the tokens");
        Require.within("an encoder's blocks", blocks, 1, MAX_BLOCKS);
        Require.within("an encoder's scale", scaleBits, MIN_SCALE_BITS, MAX_SCALE_BITS);
    }

    @Override
    public Shape input() {
        return LeafGridSpec.SHAPE;
    }

    @Override
    public OutputPolicy policy() {
        return OutputPolicy.SCORES;
    }

    @Override
    public Optional<Shape> maps() {
        return Optional.empty();
    }

    @Override
    public int relus() {
        return 0;
    }

    @Override
    public boolean isExact() {
        return false;
    }

    @Override
    public boolean agree(ModelOutput computed, ModelOutput clear) {
        return error(computed, clear) <= TOLERANCE;
    }

    @Override
    public double error(ModelOutput a, ModelOutput b) {
        return SCORE_UNIT
                * IntStream.range(0, a.scores().size())
                        .map(i -> Math.abs(a.scores().get(i) - b.scores().get(i)))
                        .reduce(0, Math::max);
    }

    /** The features inside a block's second half. */
    public int hidden() {
        return 2 * width;
    }

    /** Where the logits have diverged, all scores are equal, which never passes the threshold. */
    public ModelOutput answerOf(double[] logits) {
        boolean sound = Arrays.stream(logits).allMatch(logit -> Math.abs(logit) <= MAX_LOGIT);
        List<Integer> scores = Arrays.stream(logits)
                .mapToObj(logit -> sound ? (int) Math.round(logit / SCORE_UNIT) : 0)
                .toList();
        return new ModelOutput(scores.indexOf(Collections.max(scores)), false, scores, List.of());
    }

    public void writeTo(DataOutputStream out) throws IOException {
        PlanCodec.writeMetadata(out, metadata);
        out.writeDouble(calibration.scoreStep());
        out.writeDouble(calibration.sureFrom());
        for (int number : List.of(width, heads, blocks, scaleBits)) {
            out.writeInt(number);
        }
    }

    /** Throws {@link IllegalArgumentException}, with the cause in words, for a plan that is not valid. */
    public static CkksModelSpec read(DataInputStream in, boolean withHealth) throws IOException {
        return new CkksModelSpec(
                PlanCodec.readMetadata(in, withHealth),
                new Calibration(in.readDouble(), in.readDouble()),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readInt());
    }
}
