package leafveil.inference.linear;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import leafveil.crypto.rlwe.Ciphertext;
import leafveil.crypto.rlwe.PublicKey;
import leafveil.inference.Pipeline;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;

/** The server's half: applies the weights W to the encrypted masks r, and returns an encryption of {@code W r - s}. */
public final class LinearServer {
    private final Channel channel;
    private final PublicKey clientKey;

    public LinearServer(Channel channel) throws IOException {
        this.channel = channel;
        clientKey = PublicKey.read(channel.receive(PublicKey.BYTES));
    }

    /** Leaves the client with the stage's sums on its masks, less the server's uniform share s. */
    public void shareSums(int stage, Factors factors, int[] share) throws IOException {
        channel.begin(Step.SHARE_SUMS, stage);
        factors.claimMemory();
        Packing packing = factors.packing();

        for (int tile = 0; tile < packing.tiles(); tile++) {
            List<Ciphertext> queries = new ArrayList<>();
            while (queries.size() < packing.queries()) {
                queries.add(Ciphertext.read(channel.receive(Ciphertext.FRESH_BYTES)));
            }
            var replies = new Pipeline<byte[]>(channel::send);
            for (int next = 0; next < packing.replies(); next++) {
                int reply = next;
                Packing.Outputs outputs = packing.outputs(tile, reply);
                replies.add(() -> answer(queries, factors, reply, outputs, share));
            }
            replies.finish();
        }
    }

    private byte[] answer(List<Ciphertext> queries, Factors factors, int reply, Packing.Outputs outputs, int[] share) {
        Ciphertext sum = Ciphertext.zero();
        for (int query = 0; query < queries.size(); query++) {
            sum.addProduct(queries.get(query), factors.get(reply, query));
        }
        int[] own = Arrays.stream(outputs.indices()).map(index -> share[index]).toArray();
        return clientKey.release(
                sum, outputs.coefficients(), own, factors.packing().format());
    }
}
