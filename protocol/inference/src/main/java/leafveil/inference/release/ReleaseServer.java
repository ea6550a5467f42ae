package leafveil.inference.release;

import java.io.IOException;
import leafveil.crypto.ot.OtSender;
import leafveil.inference.ticket.ServerTicket;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;

/** The server's half: it garbles the circuit, sends the labels of its shares, and hears nothing back. */
public final class ReleaseServer {
    private final Channel channel;
    private final int stage;
    private final Disclosure disclosure;

    public ReleaseServer(Channel channel, int stage, Disclosure disclosure) {
        this.channel = channel;
        this.stage = stage;
        this.disclosure = disclosure;
    }

    /** Offline. */
    public void prepare(OtSender transfers, ServerTicket ticket) throws IOException {
        int bits = disclosure.inputBits();
        channel.begin(Step.TRANSFER_LABELS, stage);
        long[] clientLabels = transfers
                .extend(channel.receive(OtSender.messageBytes(bits, 1)), bits, 1)
                .getFirst();
        channel.begin(Step.GARBLE, stage);
        channel.send(disclosure.circuit().garble(ticket.delta(), ticket.labelSeed(stage, 0), clientLabels));
    }

    /** Online, given the server's shares of the scores and of the maps. */
    public void open(ServerTicket ticket, int[] scoreShare, int[] mapShare) throws IOException {
        channel.begin(Step.EVALUATE, stage);
        channel.send(disclosure
                .circuit()
                .encode(ticket.delta(), ticket.labelSeed(stage, 0), disclosure.inputOf(scoreShare, mapShare)));
    }
}
