package leafveil.inference.backend;

import java.io.IOException;
import leafveil.crypto.Bits;
import leafveil.crypto.gmw.Gmw;
import leafveil.crypto.gmw.Pads;
import leafveil.crypto.ot.SilentSender;
import leafveil.inference.ticket.ServerTicket;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;

/** The server turns silent transfers into pads, and keeps them. Online, it runs the circuit together with the client. */
record SharedServer(Channel channel) implements ServerBackend {
    @Override
    public byte[] prepare(ServerTransfers transfers, ServerTicket ticket, Chunk chunk) throws IOException {
        SilentSender silent = transfers.silent();
        channel.begin(Step.TRANSFER, chunk.layer());
        return Pads.ofServer(chunk.batch(), silent, channel);
    }

    @Override
    public int[] evaluate(ServerTicket ticket, Chunk chunk, byte[] pads, int[] share) throws IOException {
        channel.begin(Step.EXCHANGE, chunk.layer());
        return Gmw.asServer(chunk.batch(), Bits.planes(chunk.bits(), chunk.inputsIn(share)), pads, channel);
    }
}
