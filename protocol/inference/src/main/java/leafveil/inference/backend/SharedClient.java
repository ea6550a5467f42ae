package leafveil.inference.backend;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import leafveil.crypto.Bits;
import leafveil.crypto.circuit.Batch;
import leafveil.crypto.gmw.Gmw;
import leafveil.crypto.gmw.Pads;
import leafveil.crypto.ot.SilentReceiver;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;

/** The client turns silent transfers into pads. Online, it runs the circuit on XOR shares together with the server. */
record SharedClient(Channel channel) implements ClientBackend {
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    private record Padded(Chunk chunk, byte[] inputs, byte[] pads) implements Prepared {
        @Override
        public int[] evaluate(Channel channel) throws IOException {
            channel.begin(Step.EXCHANGE, chunk.layer());
            return Gmw.asClient(chunk.batch(), inputs, pads, channel);
        }

        @Override
        public void writeTo(DataOutput out) throws IOException {
            out.write(inputs);
            out.write(pads);
        }
    }

    @Override
    public Prepared prepare(ClientTransfers transfers, Chunk chunk, int[] share) throws IOException {
        SilentReceiver silent = transfers.silent();
        channel.begin(Step.TRANSFER, chunk.layer());
        return new Padded(
                chunk, Bits.planes(chunk.bits(), chunk.inputsIn(share)), Pads.ofClient(chunk.batch(), silent, channel));
    }

    @Override
    public Prepared read(Chunk chunk, DataInput in) throws IOException {
        return new Padded(
                chunk, Bits.read(in, inputBytes(chunk.batch())), Bits.read(in, Pads.clientBytes(chunk.batch())));
    }

    static int inputBytes(Batch batch) {
        return Bits.packedBytes(batch.lanes(), batch.circuit().inputBits());
    }
}
