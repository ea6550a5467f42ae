package leafveil.inference.backend;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;
import leafveil.crypto.circuit.Batch;
import leafveil.crypto.garbling.Evaluator;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.ot.OtReceiver;
import leafveil.inference.Pipeline;
import leafveil.inference.Shares;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;

/** The client gets the labels of its share unseen, and the garbled circuits. Online, it evaluates them. */
record GarbledClient(Channel channel) implements ClientBackend {
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    private record Slice(Batch batch, List<long[]> labels, byte[] tables) {}

    private record Garbled(Chunk chunk, List<Slice> slices) implements Prepared {
        @Override
        public int[] evaluate(Channel channel) throws IOException {
            channel.begin(Step.EVALUATE, chunk.layer());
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
    public Prepared prepare(ClientTransfers transfers, Chunk chunk, int[] share) throws IOException {
        channel.begin(Step.TRANSFER, chunk.layer());
        Queue<List<long[]>> labels = new ArrayDeque<>();
        for (Chunk slice : chunk.split(GarbledServer.LANES)) {
            OtReceiver.Extension extension = transfers.extended().extend(slice.bits(), slice.inputsIn(share));
            channel.send(extension.message());
            labels.add(extension.labels());
        }

        channel.begin(Step.GARBLE, chunk.layer());
        List<Slice> slices = new ArrayList<>();
        for (Chunk slice : chunk.split(GarbledServer.LANES)) {
            slices.add(new Slice(slice.batch(), labels.remove(), channel.receive(Garbler.garbledBytes(slice.batch()))));
        }
        return new Garbled(chunk, slices);
    }

    @Override
    public Prepared read(Chunk chunk, DataInput in) throws IOException {
        List<Slice> slices = new ArrayList<>();
        for (Chunk slice : chunk.split(GarbledServer.LANES)) {
            Batch batch = slice.batch();
            List<long[]> labels = new ArrayList<>();
            while (labels.size() < batch.circuit().inputBits()) {
                labels.add(Bits.toWords(Bits.read(in, batch.lanes() * Aes.BLOCK_BYTES)));
            }
            slices.add(new Slice(batch, labels, Bits.read(in, Garbler.garbledBytes(batch))));
        }
        return new Garbled(chunk, slices);
    }
}
