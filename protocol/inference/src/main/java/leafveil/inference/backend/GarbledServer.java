package leafveil.inference.backend;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import leafveil.crypto.Bits;
import leafveil.crypto.circuit.Batch;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.ot.OtSender;
import leafveil.inference.Pipeline;
import leafveil.inference.Shares;
import leafveil.inference.ticket.ServerTicket;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;

/** The server garbles ahead, which fixes its share of the outputs. Online, it sends the labels of its inputs. */
record GarbledServer(Channel channel) implements ServerBackend {
    /** Enough to hide the cost of a call to AES, while a gate's wires stay in the first-level cache. */
    static final int LANES = 256;

    @Override
    public byte[] prepare(ServerTransfers transfers, ServerTicket ticket, Chunk chunk) throws IOException {
        channel.begin(Step.TRANSFER, chunk.layer());
        Queue<List<long[]>> clientLabels = new ArrayDeque<>();
        for (Chunk slice : chunk.split(LANES)) {
            int lanes = slice.batch().lanes();
            int wires = slice.batch().circuit().inputBits();
            clientLabels.add(
                    transfers.extended().extend(channel.receive(OtSender.messageBytes(lanes, wires)), lanes, wires));
        }

        channel.begin(Step.GARBLE, chunk.layer());
        List<int[]> shares = new ArrayList<>();
        var garblings = new Pipeline<Garbler.Garbled>(garbled -> {
            channel.send(garbled.message());
            shares.add(garbled.shares());
        });
        for (Chunk slice : chunk.split(LANES)) {
            List<long[]> labels = clientLabels.remove();
            garblings.add(() -> Garbler.garble(slice.batch(), ticket.delta(), labelSeed(ticket, slice), labels));
        }
        garblings.finish();
        return Bits.pack(Shares.joined(shares), chunk.batch().shareBits());
    }

    @Override
    public int[] evaluate(ServerTicket ticket, Chunk chunk, byte[] kept, int[] share) throws IOException {
        channel.begin(Step.EVALUATE, chunk.layer());
        for (Chunk slice : chunk.split(LANES)) {
            channel.send(
                    Garbler.encode(slice.batch(), ticket.delta(), labelSeed(ticket, slice), slice.inputsIn(share)));
        }
        Batch batch = chunk.batch();
        return Bits.unpack(kept, batch.opens() ? 0 : batch.lanes(), batch.shareBits());
    }

    private static byte[] labelSeed(ServerTicket ticket, Chunk slice) {
        return ticket.labelSeed(slice.layer(), slice.first());
    }
}
