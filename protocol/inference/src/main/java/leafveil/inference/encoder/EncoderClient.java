package leafveil.inference.encoder;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UTFDataFormatException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.ckks.Calculator;
import leafveil.crypto.ckks.Chain;
import leafveil.crypto.ckks.Owner;
import leafveil.inference.Pipeline;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.Step;
import leafveil.models.encoder.EncoderPlan;
import leafveil.models.encoder.Tokens;
import leafveil.models.plan.Answer;
import leafveil.models.plan.PlanCodec;
import org.jspecify.annotations.Nullable;

/** The party with the photo: it encrypts the tokens, refreshes masked vectors on request, and decrypts the logits. */
public final class EncoderClient {
    /** More than any valid plan needs in one layer, so that a faulty server cannot keep the client at work. */
    private static final int MOST_REFRESHED = 4096;

    private final Channel channel;
    private final EncoderPlan plan;
    private final Chain chain;
    private @Nullable Owner owner;

    /** Learns the server's plan. */
    public EncoderClient(Channel channel) throws IOException {
        this.channel = channel;
        channel.begin(Step.SET_UP, 0);
        try {
            plan = EncoderPlan.read(
                    new DataInputStream(new ByteArrayInputStream(channel.receive(0, PlanCodec.MAX_BYTES))), true);
        } catch (IllegalArgumentException | EOFException | UTFDataFormatException e) {
            throw new InvalidMessageException("an invalid plan: " + e.getMessage());
        }
        chain = new Chain(plan.scaleBits(), Tokens.COUNT);
    }

    public EncoderPlan plan() {
        return plan;
    }

    public Answer classify(int[] input) throws IOException {
        plan.requireInput(input);
        Request.fresh(Request.Kind.DIAGNOSE, Backend.GC).send(channel);
        Owner key = owner();

        channel.begin(Step.COMPUTE, 0);
        double[][] tokens = Tokens.of(input);
        channel.post(Pipeline.all(Tokens.FEATURES, diagonal -> key.encrypt(Diagonals.of(tokens, diagonal))));
        for (int layer = 0; layer <= plan.blocks() + 1; layer++) {
            refreshOnRequest(key, layer);
        }

        double[] logits = new double[plan.identity().classes().size()];
        for (int label = 0; label < logits.length; label++) {
            logits[label] = key.mean(channel.receive(Calculator.meanBytes(chain)));
        }
        return plan.answerOf(logits);
    }

    /** A count of zero ends the layer. */
    private void refreshOnRequest(Owner key, int layer) throws IOException {
        for (int left = MOST_REFRESHED; ; ) {
            channel.begin(Step.COMPUTE, layer);
            int count = channel.receiveValues(1, Short.SIZE)[0];
            if (count == 0) {
                return;
            }
            left -= count;
            if (left < 0) {
                throw new InvalidMessageException("too many vectors to refresh");
            }
            channel.begin(Step.REFRESH, layer);
            List<byte[]> fresh = new ArrayList<>();
            var encryptions = new Pipeline<byte[]>(fresh::add);
            for (int vector = 0; vector < count; vector++) {
                List<BigInteger> masked = key.open(channel.receive(Calculator.maskedBytes(chain)));
                encryptions.add(() -> key.encrypt(masked));
            }
            encryptions.finish();
            for (byte[] message : fresh) {
                channel.send(message);
            }
        }
    }

    private Owner owner() throws IOException {
        if (owner == null) {
            channel.begin(Step.SET_UP, 0);
            owner = new Owner(chain);
            channel.send(owner.publicKeys());
            channel.receive(0);
        }
        return owner;
    }
}
