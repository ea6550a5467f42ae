package leafveil.protocol.delphi.client;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import leafveil.crypto.Prg;
import leafveil.crypto.bfv.BfvSecretKey;
import leafveil.crypto.bfv.ReplyFormat;
import leafveil.protocol.api.Pipeline;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.delphi.packing.Packing;
import leafveil.protocol.delphi.packing.PublicSeeds;

/** The client's half of the linear layers' offline phase: sends its masks r encrypted, and gets a share of {@code W r}. */
public final class LinearClient {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Tile(int stage, Packing packing, int index, long[] share) {}

    private final Channel channel;
    private final PublicSeeds seeds;
    private final BfvSecretKey key = BfvSecretKey.generate();

    public LinearClient(Channel channel) throws IOException {
        this.channel = channel;
        seeds = new PublicSeeds(channel.receive(Prg.SEED_BYTES));
        channel.send(key.publicKey(seeds.next()));
    }

    /** The client's shares of the sums of some stages in a row, given the masks of the tensors. */
    public List<long[]> shareSums(int firstStage, List<Packing> packings, List<int[]> masks) throws IOException {
        List<long[]> shares = new ArrayList<>();
        List<Tile> tiles = new ArrayList<>();
        for (Packing packing : packings) {
            long[] share = new long[packing.size()];
            for (int index = 0; index < packing.tiles(); index++) {
                tiles.add(new Tile(firstStage + shares.size(), packing, index, share));
            }
            shares.add(share);
        }

        // Pipelined: the next tile's queries are encrypted and sent while the server works on this one.
        channel.begin(ProtocolStep.SHARE_SUMS, firstStage);
        post(tiles.getFirst(), queries(tiles.getFirst(), masks));
        for (int tile = 0; tile < tiles.size(); tile++) {
            channel.begin(ProtocolStep.SHARE_SUMS, tiles.get(tile).stage);
            if (tile + 1 < tiles.size()) {
                post(tiles.get(tile + 1), queries(tiles.get(tile + 1), masks));
            }
            receiveReplies(tiles.get(tile));
        }
        return shares;
    }

    private List<byte[]> queries(Tile tile, List<int[]> masks) throws IOException {
        Packing packing = tile.packing;
        List<byte[]> c1Seeds =
                Stream.generate(seeds::next).limit(packing.queries()).toList();
        return Pipeline.all(
                packing.queries(),
                query -> key.encrypt(
                        packing.query(masks, tile.index, query),
                        packing.format().messageBits(),
                        c1Seeds.get(query)));
    }

    private void post(Tile tile, List<byte[]> queries) throws IOException {
        channel.begin(ProtocolStep.SHARE_SUMS, tile.stage);
        channel.post(queries);
    }

    private void receiveReplies(Tile tile) throws IOException {
        channel.begin(ProtocolStep.SHARE_SUMS, tile.stage);
        ReplyFormat format = tile.packing.format();
        for (int reply = 0; reply < tile.packing.replies(); reply++) {
            Packing.Outputs outputs = tile.packing.outputs(tile.index, reply);
            byte[] message = channel.receive(format.bytes());
            long[] values = key.share(message, outputs.coefficients(), format);
            for (int i = 0; i < values.length; i++) {
                tile.share[outputs.indices()[i]] = values[i];
            }
        }
    }
}
