package leafveil.protocol.delphi.server;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import leafveil.crypto.Bits;
import leafveil.crypto.circuit.CircuitBatch;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.ot.OtSender;
import leafveil.protocol.api.Pipeline;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.delphi.Shares;
import leafveil.protocol.delphi.circuits.Chunk;

/**
 * The garbler. Offline, it garbles, which fixes its share of the outputs. Online, it sends the labels of its inputs.
 */
record GarbledServer(Channel channel) implements ServerBackend {

    @Override
    public byte[] prepare(ServerOt ot, ServerTicket ticket, Chunk chunk) throws IOException {
        channel.begin(ProtocolStep.TRANSFER, chunk.layer());
        Queue<List<long[]>> clientLabels = new ArrayDeque<>();
        for (Chunk slice : chunk.garbledSlices()) {
            int lanes = slice.batch().lanes();
            int wires = slice.batch().circuit().inputBits();
            clientLabels.add(ot.extended().extend(channel.receive(OtSender.messageBytes(lanes, wires)), lanes, wires));
        }

        channel.begin(ProtocolStep.GARBLE, chunk.layer());
        List<int[]> shares = new ArrayList<>();
        var garblings = new Pipeline<Garbler.Garbled>(garbled -> {
            channel.send(garbled.message());
            shares.add(garbled.shares());
        });
        for (Chunk slice : chunk.garbledSlices()) {
            List<long[]> labels = clientLabels.remove();
            garblings.add(() -> Garbler.garble(slice.batch(), ticket.delta(), labelSeed(ticket, slice), labels));
        }
        garblings.finish();
        return Bits.pack(Shares.joined(shares), chunk.batch().shareBits());
    }

    @Override
    public int[] evaluate(ServerTicket ticket, Chunk chunk, byte[] kept, int[] share) throws IOException {
        channel.begin(ProtocolStep.EVALUATE, chunk.layer());
        for (Chunk slice : chunk.garbledSlices()) {
            channel.send(
                    Garbler.encode(slice.batch(), ticket.delta(), labelSeed(ticket, slice), slice.inputsIn(share)));
        }
        CircuitBatch batch = chunk.batch();
        return Bits.unpack(kept, batch.opens() ? 0 : batch.lanes(), batch.shareBits());
    }

    private static byte[] labelSeed(ServerTicket ticket, Chunk slice) {
        return ticket.labelSeed(slice.layer(), slice.first());
    }
}
