package leafveil.protocol.tests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;

/** Records the messages on a channel, and can tamper with those that it sends. */
final class Tap implements Channel {
    @SuppressWarnings("ArrayRecordComponent")
    record Message(ProtocolStep step, int stage, boolean sent, byte[] bytes) {
        String executionPlan() {
            return step + " " + stage + (sent ? " sent " : " received ") + bytes.length;
        }
    }

    /** Gives what to send in place of the message with this number. */
    interface Tampering {
        byte[] apply(int number, byte[] message) throws IOException;
    }

    final List<Message> messages = new ArrayList<>();
    private final Channel channel;
    private final Tampering tampering;
    private ProtocolStep step = ProtocolStep.SET_UP;
    private int stage;
    private int sent;

    Tap(Channel channel) {
        this(channel, (_, message) -> message);
    }

    Tap(Channel channel, Tampering tampering) {
        this.channel = channel;
        this.tampering = tampering;
    }

    @Override
    public void begin(ProtocolStep step, int stage) {
        this.step = step;
        this.stage = stage;
        channel.begin(step, stage);
    }

    @Override
    public void send(byte[] message) throws IOException {
        messages.add(new Message(step, stage, true, message));
        channel.send(tampering.apply(sent++, message));
    }

    @Override
    public void post(List<byte[]> posted) throws IOException {
        List<byte[]> tampered = new ArrayList<>();
        for (byte[] message : posted) {
            messages.add(new Message(step, stage, true, message));
            tampered.add(tampering.apply(sent++, message));
        }
        channel.post(tampered);
    }

    @Override
    public byte[] receive(int leastBytes, int mostBytes) throws IOException {
        byte[] message = channel.receive(leastBytes, mostBytes);
        messages.add(new Message(step, stage, false, message));
        return message;
    }
}
