package leafveil.protocol.delphi.server;

import java.io.IOException;
import leafveil.crypto.Bits;
import leafveil.crypto.gmw.Gmw;
import leafveil.crypto.gmw.GmwPreprocessing;
import leafveil.crypto.ot.SilentOtSender;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.delphi.circuits.Chunk;

/** GMW's server. Offline, it preprocesses from silent OTs. Online, it runs the circuit together with the client. */
record GmwServer(Channel channel) implements ServerBackend {
    @Override
    public byte[] prepare(ServerOt ot, Chunk chunk) throws IOException {
        SilentOtSender silent = ot.silent();
        channel.begin(ProtocolStep.TRANSFER, chunk.layer());
        return GmwPreprocessing.ofServer(chunk.batch(), silent, channel);
    }

    @Override
    public int[] evaluate(Chunk chunk, byte[] pads, long[] share) throws IOException {
        channel.begin(ProtocolStep.EXCHANGE, chunk.layer());
        return Gmw.asServer(chunk.batch(), Bits.planes(chunk.bits(), chunk.inputsIn(share)), pads, channel);
    }
}
