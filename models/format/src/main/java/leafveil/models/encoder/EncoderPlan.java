package leafveil.models.encoder;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Calibration;
import leafveil.models.plan.Identity;
import leafveil.models.plan.PlanCodec;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Release;
import leafveil.models.plan.Require;
import leafveil.models.plan.Shape;

/**
 * An encoder without its weights.
 *
 * @param width the features of each token between blocks
 * @param scaleBits the precision of the encrypted arithmetic
 */
public record EncoderPlan(Identity identity, Calibration calibration, int width, int heads, int blocks, int scaleBits)
        implements Profile {
    /** The logit, before calibration, that one unit of a score stands for. */
    public static final double SCORE_UNIT = 1e-4;

    /** How far an encrypted logit may be from the clear one. It is measured, not proved. */
    public static final double TOLERANCE = 0.01;

    /** A polynomial runs away on inputs unlike those that it learned from. Logits beyond this say nothing. */
    private static final double MAX_LOGIT = 100;

    private static final int MAX_WIDTH = 64;
    private static final int MAX_BLOCKS = 8;

    public EncoderPlan {
        Require.within("an encoder's width", width, 1, MAX_WIDTH);
        Require.within("an encoder's heads", heads, 1, width);
        Require.that(
                width % heads == 0 && Tokens.COUNT % (width / heads) == 0, "a head's width must divide the tokens");
        Require.within("an encoder's blocks", blocks, 1, MAX_BLOCKS);
        Require.within("an encoder's scale", scaleBits, 22, 36);
    }

    @Override
    public Shape input() {
        return Tokens.GRID;
    }

    @Override
    public Release release() {
        return Release.SCORES;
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
    public boolean agree(Answer computed, Answer clear) {
        return gap(computed, clear) <= TOLERANCE;
    }

    /** The largest difference in a logit. */
    public static double gap(Answer a, Answer b) {
        return SCORE_UNIT
                * IntStream.range(0, a.scores().size())
                        .map(i -> Math.abs(a.scores().get(i) - b.scores().get(i)))
                        .reduce(0, Math::max);
    }

    /** The features inside a block's second half. */
    public int hidden() {
        return 2 * width;
    }

    /** Where the logits have run away, all scores are equal, which is never sure. */
    public Answer answerOf(double[] logits) {
        boolean sound = Arrays.stream(logits).allMatch(logit -> Math.abs(logit) <= MAX_LOGIT);
        List<Integer> scores = Arrays.stream(logits)
                .mapToObj(logit -> sound ? (int) Math.round(logit / SCORE_UNIT) : 0)
                .toList();
        return new Answer(scores.indexOf(Collections.max(scores)), false, scores, List.of());
    }

    public void writeTo(DataOutputStream out) throws IOException {
        PlanCodec.writeIdentity(out, identity);
        out.writeDouble(calibration.scoreStep());
        out.writeDouble(calibration.sureFrom());
        for (int number : List.of(width, heads, blocks, scaleBits)) {
            out.writeInt(number);
        }
    }

    /** Throws {@link IllegalArgumentException}, with the cause in words, for a plan that is not valid. */
    public static EncoderPlan read(DataInputStream in, boolean withHealth) throws IOException {
        return new EncoderPlan(
                PlanCodec.readIdentity(in, withHealth),
                new Calibration(in.readDouble(), in.readDouble()),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readInt());
    }
}
