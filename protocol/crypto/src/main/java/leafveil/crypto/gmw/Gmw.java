package leafveil.crypto.gmw;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.BitReader;
import leafveil.crypto.BitWriter;
import leafveil.crypto.Bits;
import leafveil.crypto.Peer;
import leafveil.crypto.circuit.CircuitBatch;

/** The online phase of a batch, for one party. Inputs come as from {@link Bits#planes}, and pads as from {@link GmwPreprocessing}. */
public final class Gmw {
    private final int lanes;
    private final int words;
    private final long[] slots;

    private Gmw(GmwProgram.Side side, int lanes) {
        this.lanes = lanes;
        words = Math.ceilDiv(lanes, Long.SIZE);
        slots = new long[side.slots() * words];
        Arrays.fill(slots, PartyProgram.ONE.slot() * words, (PartyProgram.ONE.slot() + 1) * words, -1);
    }

    /** The server's share of each lane's output, which is empty where the output is opened to the client. */
    public static int[] asServer(CircuitBatch batch, byte[] inputs, byte[] pads, Peer client) throws IOException {
        GmwProgram.Side side = GmwProgram.of(batch).server();
        var reader = new BitReader(pads);
        Gmw done = run(side, batch.lanes(), inputs, reader, client);
        return batch.opens() ? new int[0] : done.shares(batch, side.outputs(), reader, 1);
    }

    public static int[] asClient(CircuitBatch batch, byte[] inputs, byte[] pads, Peer server) throws IOException {
        GmwProgram.Side side = GmwProgram.of(batch).client();
        var reader = new BitReader(pads);
        Gmw done = run(side, batch.lanes(), inputs, reader, server);
        return batch.opens() ? done.bits(side.outputs()) : done.shares(batch, side.outputs(), reader, 0);
    }

    /** The number of one-way flights. */
    public static int flights(CircuitBatch batch) {
        return GmwProgram.of(batch).client().rounds().size() - 1;
    }

    /** In both directions. */
    public static long trafficBytes(CircuitBatch batch) {
        GmwProgram program = GmwProgram.of(batch);
        return batch.lanes() * (program.server().sentBits() + program.client().sentBits()) / Byte.SIZE;
    }

    /** The memory that the server's run takes. */
    public static long workingBytes(CircuitBatch batch) {
        return (long) GmwProgram.of(batch).server().slots() * Bits.packedBytes(batch.lanes(), 1);
    }

    private static Gmw run(GmwProgram.Side side, int lanes, byte[] inputs, BitReader pads, Peer peer)
            throws IOException {
        var party = new Gmw(side, lanes);
        party.load(side.inputs(), new BitReader(inputs));
        party.load(side.pads(), pads);
        for (PartyProgram.Round round : side.rounds()) {
            party.compute(round.steps());
            party.exchange(round, peer);
        }
        return party;
    }

    private void compute(int[] steps) {
        for (int step = 0; step < steps.length; step += 4) {
            int result = steps[step] * words;
            int a = steps[step + 1] * words;
            int b = steps[step + 2] * words;
            int c = steps[step + 3] * words;
            for (int i = 0; i < words; i++) {
                slots[result + i] = slots[a + i] ^ (slots[b + i] & slots[c + i]);
            }
        }
    }

    private void exchange(PartyProgram.Round round, Peer peer) throws IOException {
        boolean speaks = round.sent().length > 0;
        if (round.received().length > 0) {
            if (speaks) {
                peer.post(List.of(packed(round.sent())));
            }
            load(round.received(), new BitReader(peer.receive(Bits.packedBytes(round.received().length, lanes))));
        } else if (speaks) {
            peer.send(packed(round.sent()));
        }
    }

    /** An output is its open bit, plus the mask where that is 0, or minus the mask. Only one party adds the open bit. */
    private int[] shares(CircuitBatch batch, int[] outputs, BitReader maskShares, int ofOpenBit) {
        int[] shares = new int[lanes];
        for (int bit = 0; bit < outputs.length; bit++) {
            int width = GmwPreprocessing.width(batch, bit);
            for (int lane = 0; lane < lanes; lane++) {
                int open = bit(outputs[bit], lane);
                shares[lane] += (ofOpenBit * open + (1 - 2 * open) * (int) maskShares.take(width)) << bit;
            }
        }
        return shares;
    }

    private int[] bits(int[] outputs) {
        return IntStream.range(0, outputs.length * lanes)
                .map(at -> bit(outputs[at / lanes], at % lanes))
                .toArray();
    }

    private int bit(int slot, int lane) {
        return (int) (slots[slot * words + lane / Long.SIZE] >>> lane) & 1;
    }

    private void load(int[] targets, BitReader in) {
        for (int slot : targets) {
            for (int i = 0; i < words; i++) {
                slots[slot * words + i] = in.take(Math.min(Long.SIZE, lanes - i * Long.SIZE));
            }
        }
    }

    private byte[] packed(int[] sources) {
        var out = new BitWriter((long) sources.length * lanes);
        for (int slot : sources) {
            for (int i = 0; i < words; i++) {
                out.put(slots[slot * words + i], Math.min(Long.SIZE, lanes - i * Long.SIZE));
            }
        }
        return out.finish();
    }
}
