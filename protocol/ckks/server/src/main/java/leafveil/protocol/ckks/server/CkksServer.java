package leafveil.protocol.ckks.server;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.ckks.CkksCiphertext;
import leafveil.crypto.ckks.CkksEvaluator;
import leafveil.crypto.ckks.CkksParameters;
import leafveil.models.spec.encoder.PatchTokens;
import leafveil.models.weights.encoder.Encoder;
import leafveil.protocol.api.ServerProtocol;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.session.Request;
import org.jspecify.annotations.Nullable;

/** The party with the model, for one connection. It runs the encoder on ciphertexts, and masks all that it shows the client. */
final class CkksServer implements ServerProtocol.Handler, DiagonalArithmetic.Refresher {
    /** The logits get uniform noise of width 2^-8, which covers CKKS's own noise and stays within the tolerance. */
    private static final int BLUR_BITS = -8;

    private final Channel channel;
    private final Encoder encoder;
    private final CkksParameters parameters;
    private @Nullable CkksEvaluator evaluator;
    private int layer;

    /** Sends the model's spec. */
    CkksServer(Channel channel, Encoder encoder, CkksParameters parameters) throws IOException {
        this.channel = channel;
        this.encoder = encoder;
        this.parameters = parameters;
        var plan = new ByteArrayOutputStream();
        encoder.spec().writeTo(new DataOutputStream(plan));
        channel.begin(ProtocolStep.SET_UP, 0);
        channel.send(plan.toByteArray());
    }

    @Override
    public void serve(Request request) throws IOException {
        if (request.kind() != Request.Kind.DIAGNOSE) {
            throw new InvalidMessageException("a request to " + request.kind() + ", which an encoder cannot");
        }
        Request.accept(channel);
        var math = new DiagonalArithmetic(evaluator(), this);
        layer = 0;
        try {
            List<CkksCiphertext> byClass = math.byColumn(encoder.classifier(), encoder.features(math, receiveTokens()));
            endLayer();
            for (CkksCiphertext scores : byClass) {
                channel.send(evaluator().mean(scores, BLUR_BITS));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public List<CkksCiphertext> refreshed(List<CkksCiphertext> vectors) {
        try {
            announce(vectors.size());
            channel.begin(ProtocolStep.REFRESH, layer);
            List<CkksEvaluator.Masked> masked =
                    vectors.parallelStream().map(evaluator()::masked).toList();
            channel.post(masked.stream().map(CkksEvaluator.Masked::message).toList());
            List<CkksCiphertext> fresh = new ArrayList<>();
            for (CkksEvaluator.Masked each : masked) {
                fresh.add(each.restored(channel.receive(CkksEvaluator.freshBytes(parameters))));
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
        channel.begin(ProtocolStep.COMPUTE, layer);
        channel.sendValues(new int[] {toRefresh}, Short.SIZE);
    }

    private DiagonalMatrix receiveTokens() throws IOException {
        channel.begin(ProtocolStep.COMPUTE, 0);
        List<CkksCiphertext> tokens = new ArrayList<>();
        while (tokens.size() < PatchTokens.FEATURES) {
            tokens.add(evaluator().read(channel.receive(CkksEvaluator.freshBytes(parameters))));
        }
        return new DiagonalMatrix(tokens);
    }

    private CkksEvaluator evaluator() throws IOException {
        if (evaluator == null) {
            channel.begin(ProtocolStep.SET_UP, 0);
            evaluator = new CkksEvaluator(parameters, channel.receive(CkksEvaluator.keyBytes(parameters)));
            channel.send(new byte[0]);
        }
        return evaluator;
    }
}
