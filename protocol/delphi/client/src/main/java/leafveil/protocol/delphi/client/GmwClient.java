package leafveil.protocol.delphi.client;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import leafveil.crypto.Bits;
import leafveil.crypto.gmw.Gmw;
import leafveil.crypto.gmw.GmwPreprocessing;
import leafveil.crypto.ot.SilentOtReceiver;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.delphi.circuits.Chunk;

/** GMW's client. Offline, it preprocesses from silent OTs. Online, it runs the circuit together with the server. */
record GmwClient(Channel channel) implements ClientBackend {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Padded(Chunk chunk, byte[] inputs, byte[] pads) implements PreparedChunk {
        @Override
        public int[] evaluate(Channel channel, ClientCheck check) throws IOException {
            channel.begin(ProtocolStep.EXCHANGE, chunk.layer());
            return Gmw.asClient(chunk.batch(), inputs, pads, channel);
        }

        @Override
        public void writeTo(DataOutput out) throws IOException {
            out.write(inputs);
            out.write(pads);
        }
    }

    @Override
    public PreparedChunk prepare(ClientOt ot, Chunk chunk, long[] share) throws IOException {
        SilentOtReceiver silent = ot.silent();
        channel.begin(ProtocolStep.TRANSFER, chunk.layer());
        return new Padded(
                chunk,
                Bits.planes(chunk.bits(), chunk.inputsIn(share)),
                GmwPreprocessing.ofClient(chunk.batch(), silent, channel));
    }

    @Override
    public PreparedChunk read(Chunk chunk, DataInput in) throws IOException {
        return new Padded(
                chunk, Bits.read(in, chunk.inputBytes()), Bits.read(in, GmwPreprocessing.clientBytes(chunk.batch())));
    }
}
