package leafveil.inference.linear;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import leafveil.crypto.rlwe.Ciphertext;
import leafveil.crypto.rlwe.PublicKey;
import leafveil.inference.Pipeline;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;

/** The server's half: applies the weights W to the encrypted masks r, and returns an encryption of {@code W r - s}. */
public final class LinearServer {
    /** The queries then come from memory once for all of these. */
    private static final int REPLIES_PER_PASS = 6;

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
            int place = tile;
            List<List<byte[]>> passes = Pipeline.all(Math.ceilDiv(packing.replies(), REPLIES_PER_PASS), pass -> {
                int first = pass * REPLIES_PER_PASS;
                return answer(sums(queries, factors, first), packing, place, first, share);
            });
            channel.post(passes.stream().flatMap(List::stream).toList());
        }
    }

    /** The sums of the replies from {@code first} on. */
    private static List<Ciphertext> sums(List<Ciphertext> queries, Factors factors, int first) {
        List<Ciphertext> sums = Stream.generate(Ciphertext::zero)
                .limit(Math.min(REPLIES_PER_PASS, factors.packing().replies() - first))
                .toList();
        for (int query = 0; query < queries.size(); query += 2) {
            for (int reply = first; reply < first + sums.size(); reply++) {
                Ciphertext sum = sums.get(reply - first);
                if (query + 1 < queries.size()) {
                    sum.addProducts(
                            queries.get(query),
                            factors.get(reply, query),
                            queries.get(query + 1),
                            factors.get(reply, query + 1));
                } else {
                    sum.addProduct(queries.get(query), factors.get(reply, query));
                }
            }
        }
        return sums;
    }

    private List<byte[]> answer(List<Ciphertext> sums, Packing packing, int tile, int first, int[] share) {
        List<byte[]> messages = new ArrayList<>();
        for (Ciphertext sum : sums) {
            Packing.Outputs outputs = packing.outputs(tile, first + messages.size());
            int[] own =
                    Arrays.stream(outputs.indices()).map(index -> share[index]).toArray();
            messages.add(clientKey.release(sum, outputs.coefficients(), own, packing.format()));
        }
        return messages;
    }
}
