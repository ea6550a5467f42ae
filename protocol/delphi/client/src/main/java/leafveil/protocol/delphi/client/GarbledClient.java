package leafveil.protocol.delphi.client;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;
import leafveil.crypto.circuit.CircuitBatch;
import leafveil.crypto.garbling.Evaluator;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.ot.OtReceiver;
import leafveil.protocol.api.Pipeline;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.delphi.Shares;
import leafveil.protocol.delphi.circuits.Chunk;

/** The evaluator. Offline, it gets the labels of its share by OT, and the garbled tables. Online, it evaluates them. */
record GarbledClient(Channel channel) implements ClientBackend {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Slice(CircuitBatch batch, List<long[]> labels, byte[] tables) {}

    private record Garbled(Chunk chunk, List<Slice> slices) implements PreparedChunk {
        @Override
        public int[] evaluate(Channel channel) throws IOException {
            channel.begin(ProtocolStep.EVALUATE, chunk.layer());
            List<int[]> outputs = new ArrayList<>();
            var evaluations = new Pipeline<int[]>(outputs::add);
            for (Slice slice : slices) {
                byte[] serverLabels = channel.receive(Garbler.labelBytes(slice.batch));
                evaluations.add(() -> Evaluator.evaluate(slice.batch, slice.tables, serverLabels, slice.labels));
            }
            evaluations.finish();
            return Shares.joined(outputs);
        }

        @Override
        public void writeTo(DataOutput out) throws IOException {
            for (Slice slice : slices) {
                for (long[] wire : slice.labels) {
                    out.write(Bits.toBytes(wire));
                }
                out.write(slice.tables);
            }
        }
    }

    @Override
    public PreparedChunk prepare(ClientOt ot, Chunk chunk, int[] share) throws IOException {
        channel.begin(ProtocolStep.TRANSFER, chunk.layer());
        Queue<List<long[]>> labels = new ArrayDeque<>();
        for (Chunk slice : chunk.garbledSlices()) {
            OtReceiver.Extension extension = ot.extended().extend(slice.bits(), slice.inputsIn(share));
            channel.send(extension.message());
            labels.add(extension.labels());
        }

        channel.begin(ProtocolStep.GARBLE, chunk.layer());
        List<Slice> slices = new ArrayList<>();
        for (Chunk slice : chunk.garbledSlices()) {
            slices.add(new Slice(slice.batch(), labels.remove(), channel.receive(Garbler.garbledBytes(slice.batch()))));
        }
        return new Garbled(chunk, slices);
    }

    @Override
    public PreparedChunk read(Chunk chunk, DataInput in) throws IOException {
        List<Slice> slices = new ArrayList<>();
        for (Chunk slice : chunk.garbledSlices()) {
            CircuitBatch batch = slice.batch();
            List<long[]> labels = new ArrayList<>();
            while (labels.size() < batch.circuit().inputBits()) {
                labels.add(Bits.toWords(Bits.read(in, batch.lanes() * Aes.BLOCK_BYTES)));
            }
            slices.add(new Slice(batch, labels, Bits.read(in, Garbler.garbledBytes(batch))));
        }
        return new Garbled(chunk, slices);
    }
}
