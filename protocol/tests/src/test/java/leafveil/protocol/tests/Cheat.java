package leafveil.protocol.tests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import leafveil.crypto.Bits;
import leafveil.models.spec.Plan;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import org.apache.commons.io.function.IOUnaryOperator;

/** A deviation from the protocol: a decorator on an honest client's channel that edits some of its messages. */
final class Cheat implements Channel {
    /** Edits the nth message of one step and stage, in one direction. */
    record Edit(ProtocolStep step, int stage, boolean sent, int nth, IOUnaryOperator<byte[]> change) {}

    private final Channel channel;
    private final Map<List<Object>, Integer> seen = new HashMap<>();
    private List<Edit> edits;
    private ProtocolStep step = ProtocolStep.SET_UP;
    private int stage;

    Cheat(Channel channel, Edit... edits) {
        this.channel = channel;
        this.edits = List.of(edits);
    }

    /** Counts messages afresh, for the next diagnosis on the same connection. */
    void next(Edit... others) {
        seen.clear();
        edits = List.of(others);
    }

    /** Adds to the client's share of a tensor, given as pairs of an index and an amount. */
    static Edit shift(Plan plan, int tensor, int... indicesAndAmounts) {
        return new Edit(ProtocolStep.APPLY_WEIGHTS, tensor, true, 0, message -> {
            int[] share = Bits.unpack(message, plan.shapeOf(tensor).size(), plan.shareBits(tensor));
            for (int i = 0; i < indicesAndAmounts.length; i += 2) {
                share[indicesAndAmounts[i]] += indicesAndAmounts[i + 1];
            }
            return Bits.pack(share, plan.shareBits(tensor));
        });
    }

    /** Flips the lowest bit of a message's first byte, and of every {@code stride}th after it. */
    static Edit flip(ProtocolStep step, int stage, boolean sent, int nth, int stride) {
        return new Edit(step, stage, sent, nth, message -> {
            for (int at = 0; at < message.length; at += stride) {
                message[at] ^= 1;
            }
            return message;
        });
    }

    @Override
    public void begin(ProtocolStep next, int nextStage) {
        step = next;
        stage = nextStage;
        channel.begin(next, nextStage);
    }

    @Override
    public void send(byte[] message) throws IOException {
        channel.send(edited(message, true));
    }

    @Override
    public void post(List<byte[]> messages) throws IOException {
        List<byte[]> edited = new ArrayList<>();
        for (byte[] message : messages) {
            edited.add(edited(message, true));
        }
        channel.post(edited);
    }

    @Override
    public byte[] receive(int leastBytes, int mostBytes) throws IOException {
        return edited(channel.receive(leastBytes, mostBytes), false);
    }

    private byte[] edited(byte[] message, boolean sent) throws IOException {
        int nth = seen.merge(List.of(step, stage, sent), 1, Integer::sum) - 1;
        byte[] edited = message;
        for (Edit edit : edits) {
            if (edit.step == step && edit.stage == stage && edit.sent == sent && edit.nth == nth) {
                edited = edit.change.apply(edited.clone());
            }
        }
        return edited;
    }
}
