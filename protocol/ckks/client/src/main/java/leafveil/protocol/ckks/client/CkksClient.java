package leafveil.protocol.ckks.client;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UTFDataFormatException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.ckks.CkksEvaluator;
import leafveil.crypto.ckks.CkksParameters;
import leafveil.crypto.ckks.CkksSecretKey;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.PlanCodec;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.models.spec.encoder.PatchTokens;
import leafveil.protocol.api.Pipeline;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.ckks.DiagonalEncoding;
import org.jspecify.annotations.Nullable;

/** The party with the photo: it encrypts the tokens, refreshes masked vectors on request, and decrypts the logits. */
public final class CkksClient {
    /** More than any valid spec needs in one layer, so that a faulty server cannot keep the client at work. */
    private static final int MAX_REFRESHED = 4096;

    private final Channel channel;
    private final CkksModelSpec spec;
    private final CkksParameters parameters;
    private @Nullable CkksSecretKey secretKey;

    /** Receives the model's spec. */
    public CkksClient(Channel channel) throws IOException {
        this.channel = channel;
        channel.begin(ProtocolStep.SET_UP, 0);
        try {
            spec = CkksModelSpec.read(
                    new DataInputStream(new ByteArrayInputStream(channel.receive(0, PlanCodec.MAX_BYTES))), true);
        } catch (IllegalArgumentException | EOFException | UTFDataFormatException e) {
            throw new InvalidMessageException("an invalid plan: " + e.getMessage());
        }
        parameters = DiagonalEncoding.parametersFor(spec);
    }

    public CkksModelSpec spec() {
        return spec;
    }

    public ModelOutput classify(int[] input) throws IOException {
        spec.requireInput(input);
        new Request(Request.Kind.DIAGNOSE).send(channel);
        CkksSecretKey key = secretKey();

        channel.begin(ProtocolStep.COMPUTE, 0);
        double[][] tokens = PatchTokens.of(input);
        channel.post(Pipeline.all(
                PatchTokens.FEATURES, diagonal -> key.encrypt(DiagonalEncoding.diagonal(tokens, diagonal))));
        for (int layer = 0; layer <= spec.blocks() + 1; layer++) {
            refreshOnRequest(key, layer);
        }

        double[] logits = new double[spec.metadata().classes().size()];
        for (int label = 0; label < logits.length; label++) {
            logits[label] = key.mean(channel.receive(CkksEvaluator.meanBytes(parameters)));
        }
        return spec.answerOf(logits);
    }

    /** A count of zero ends the layer. */
    private void refreshOnRequest(CkksSecretKey key, int layer) throws IOException {
        for (int left = MAX_REFRESHED; ; ) {
            channel.begin(ProtocolStep.COMPUTE, layer);
            int count = channel.receiveValues(1, Short.SIZE)[0];
            if (count == 0) {
                return;
            }
            left -= count;
            if (left < 0) {
                throw new InvalidMessageException("too many vectors to refresh");
            }
            channel.begin(ProtocolStep.REFRESH, layer);
            List<byte[]> fresh = new ArrayList<>();
            var encryptions = new Pipeline<byte[]>(fresh::add);
            for (int vector = 0; vector < count; vector++) {
                List<BigInteger> masked = key.open(channel.receive(CkksEvaluator.maskedBytes(parameters)));
                encryptions.add(() -> key.encrypt(masked));
            }
            encryptions.finish();
            for (byte[] message : fresh) {
                channel.send(message);
            }
        }
    }

    private CkksSecretKey secretKey() throws IOException {
        if (secretKey == null) {
            channel.begin(ProtocolStep.SET_UP, 0);
            secretKey = new CkksSecretKey(parameters);
            channel.send(secretKey.publicKeys());
            channel.receive(0);
        }
        return secretKey;
    }
}
