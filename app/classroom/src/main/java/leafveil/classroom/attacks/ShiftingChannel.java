package leafveil.classroom.attacks;

import java.io.IOException;
import java.util.List;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;

/** Adds to one value of an honest client's share of a tensor, on its way to the server. */
final class ShiftingChannel implements Channel {
    int honest;
    int sent;

    private final Channel channel;
    private final int tensor;
    private final int index;
    private final int shift;
    private boolean atTheTensor;

    ShiftingChannel(Channel channel, int tensor, int index, int shift) {
        this.channel = channel;
        this.tensor = tensor;
        this.index = index;
        this.shift = shift;
    }

    @Override
    public void begin(ProtocolStep step, int stage) {
        atTheTensor = step == ProtocolStep.APPLY_WEIGHTS && stage == tensor;
        channel.begin(step, stage);
    }

    @Override
    public void sendValues(int[] values, int bits) throws IOException {
        int[] share = values.clone();
        if (atTheTensor) {
            share[index] += shift;
            honest = Math.floorMod(values[index], 1 << bits);
            sent = Math.floorMod(share[index], 1 << bits);
        }
        channel.sendValues(share, bits);
    }

    @Override
    public void send(byte[] message) throws IOException {
        channel.send(message);
    }

    @Override
    public void post(List<byte[]> messages) throws IOException {
        channel.post(messages);
    }

    @Override
    public byte[] receive(int leastBytes, int mostBytes) throws IOException {
        return channel.receive(leastBytes, mostBytes);
    }
}
