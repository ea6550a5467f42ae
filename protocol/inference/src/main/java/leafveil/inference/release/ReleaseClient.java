package leafveil.inference.release;

import java.io.DataInput;
import java.io.IOException;
import leafveil.crypto.ot.OtReceiver;
import leafveil.inference.ticket.Garbling;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Terms;

/** The client's half: it evaluates the circuit, and alone can read its output. */
public final class ReleaseClient {
    private final Channel channel;
    private final int stage;
    private final Disclosure disclosure;

    public ReleaseClient(Channel channel, Terms terms) {
        this.channel = channel;
        stage = terms.plan().stages().size();
        disclosure = new Disclosure(terms);
    }

    /** Offline, given the client's shares of the scores and of the maps. */
    public Garbling prepare(OtReceiver transfers, int[] scoreShare, int[] mapShare) throws IOException {
        channel.begin(Step.TRANSFER_LABELS, stage);
        OtReceiver.Extension extension = transfers.extend(disclosure.inputOf(scoreShare, mapShare), 1);
        channel.send(extension.message());
        channel.begin(Step.GARBLE, stage);
        return new Garbling(
                extension.labels(), channel.receive(disclosure.circuit().garbledBytes()));
    }

    /** Online. */
    public Answer open(Garbling prepared) throws IOException {
        channel.begin(Step.EVALUATE, stage);
        byte[] serverLabels = channel.receive(disclosure.circuit().inputBytes());
        return disclosure.answerIn(disclosure
                .circuit()
                .evaluate(prepared.tables(), serverLabels, prepared.labels().getFirst()));
    }

    /** The memory that {@link #prepare} returns. */
    public long preparedBytes() {
        return (long) disclosure.circuit().garbledBytes() + disclosure.circuit().inputBytes();
    }

    public Garbling read(DataInput in) throws IOException {
        return Garbling.read(in, 1, disclosure.inputBits(), disclosure.circuit().garbledBytes());
    }
}
