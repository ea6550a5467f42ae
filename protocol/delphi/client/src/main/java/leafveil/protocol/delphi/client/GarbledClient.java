package leafveil.protocol.delphi.client;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;
import leafveil.crypto.circuit.CircuitBatch;
import leafveil.crypto.garbling.Evaluator;
import leafveil.crypto.garbling.Garbler;
import leafveil.protocol.api.Pipeline;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.delphi.Shares;
import leafveil.protocol.delphi.circuits.Chunk;

/** The evaluator. Offline, it gets the labels of its share by OT, and the garbled tables. Online, it evaluates them. */
record GarbledClient(Channel channel, int inputSize) implements ClientBackend {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Slice(CircuitBatch batch, List<long[]> labels, byte[] tables) {}

    private record Garbled(Chunk chunk, List<Slice> slices) implements PreparedChunk {
        @Override
        public int[] evaluate(Channel channel, ClientCheck check) throws IOException {
            channel.begin(ProtocolStep.EVALUATE, chunk.layer());
            List<int[]> outputs = new ArrayList<>();
            var evaluations = new Pipeline<Evaluator.Evaluated>(evaluated -> {
                outputs.add(evaluated.shares());
                check.add(evaluated.check());
            });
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

    /** The output circuit. Its labels say nothing until the client has passed the check, and gets the server's colours. */
    private record Output(Garbled circuit, BoundInput input) implements PreparedChunk {
        @Override
        public int[] evaluate(Channel channel, ClientCheck check) throws IOException {
            int[] bits = circuit.evaluate(channel, check);
            check.conclude(channel, input);
            int[] zeroColours = channel.receiveValues(bits.length, 1);
            Arrays.setAll(bits, i -> bits[i] ^ zeroColours[i]);
            return bits;
        }

        @Override
        public void writeTo(DataOutput out) throws IOException {
            circuit.writeTo(out);
            input.writeTo(out);
        }
    }

    @Override
    public PreparedChunk prepare(ClientOt ot, Chunk chunk, long[] share) throws IOException {
        channel.begin(ProtocolStep.TRANSFER, chunk.layer());
        BoundInput input = chunk.batch().opens() ? BoundInput.prepare(channel, ot, inputSize) : null;
        Iterator<List<long[]>> labels = ot.transfer(
                        chunk.bits(),
                        chunk.garbledSlices().stream()
                                .map(slice -> slice.inputsIn(share))
                                .toList())
                .iterator();

        channel.begin(ProtocolStep.GARBLE, chunk.layer());
        List<Slice> slices = new ArrayList<>();
        for (Chunk slice : chunk.garbledSlices()) {
            slices.add(new Slice(slice.batch(), labels.next(), channel.receive(Garbler.garbledBytes(slice.batch()))));
        }
        var circuit = new Garbled(chunk, slices);
        return input == null ? circuit : new Output(circuit, input);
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
        var circuit = new Garbled(chunk, slices);
        return chunk.batch().opens() ? new Output(circuit, BoundInput.read(in, inputSize)) : circuit;
    }
}
