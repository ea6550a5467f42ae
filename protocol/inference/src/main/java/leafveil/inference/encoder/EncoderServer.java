package leafveil.inference.encoder;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.ckks.Calculator;
import leafveil.crypto.ckks.Chain;
import leafveil.crypto.ckks.Encrypted;
import leafveil.inference.Served;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.Step;
import leafveil.models.encoder.Tokens;
import leafveil.models.weights.encoder.Encoder;
import org.jspecify.annotations.Nullable;

/** The party with the model, for one connection. It runs the encoder on ciphertexts, and masks all that it shows the client. */
final class EncoderServer implements Served.Party, DiagonalArithmetic.Helper {
    /** The released logits are blurred over 2^-8, which covers the arithmetic's own noise and stays within the tolerance. */
    private static final int BLUR_BITS = -8;

    private final Channel channel;
    private final Encoder encoder;
    private final Chain chain;
    private @Nullable Calculator calculator;
    private int layer;

    /** Tells the client the plan. */
    EncoderServer(Channel channel, Encoder encoder, Chain chain) throws IOException {
        this.channel = channel;
        this.encoder = encoder;
        this.chain = chain;
        var plan = new ByteArrayOutputStream();
        encoder.plan().writeTo(new DataOutputStream(plan));
        channel.begin(Step.SET_UP, 0);
        channel.send(plan.toByteArray());
    }

    @Override
    public void serve(Request request) throws IOException {
        if (request.kind() != Request.Kind.DIAGNOSE) {
            throw new InvalidMessageException("a request to " + request.kind() + ", which an encoder cannot");
        }
        Request.accept(channel);
        var math = new DiagonalArithmetic(calculator(), this);
        layer = 0;
        try {
            List<Encrypted> byClass = math.byColumn(encoder.classifier(), encoder.features(math, receiveTokens()));
            endLayer();
            for (Encrypted scores : byClass) {
                channel.send(calculator().mean(scores, BLUR_BITS));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public List<Encrypted> refreshed(List<Encrypted> vectors) {
        try {
            announce(vectors.size());
            channel.begin(Step.REFRESH, layer);
            List<Calculator.Masked> masked =
                    vectors.parallelStream().map(calculator()::masked).toList();
            channel.post(masked.stream().map(Calculator.Masked::message).toList());
            List<Encrypted> fresh = new ArrayList<>();
            for (Calculator.Masked each : masked) {
                fresh.add(each.restored(channel.receive(Calculator.freshBytes(chain))));
            }
            return fresh;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void endLayer() {
        try {
            announce(0);
            layer++;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void announce(int toRefresh) throws IOException {
        channel.begin(Step.COMPUTE, layer);
        channel.sendValues(new int[] {toRefresh}, Short.SIZE);
    }

    private Diagonals receiveTokens() throws IOException {
        channel.begin(Step.COMPUTE, 0);
        List<Encrypted> tokens = new ArrayList<>();
        while (tokens.size() < Tokens.FEATURES) {
            tokens.add(calculator().read(channel.receive(Calculator.freshBytes(chain))));
        }
        return new Diagonals(tokens);
    }

    private Calculator calculator() throws IOException {
        if (calculator == null) {
            channel.begin(Step.SET_UP, 0);
            calculator = new Calculator(chain, channel.receive(Calculator.keyBytes(chain)));
            channel.send(new byte[0]);
        }
        return calculator;
    }
}
