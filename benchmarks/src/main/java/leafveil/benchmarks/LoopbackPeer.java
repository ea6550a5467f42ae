package leafveil.benchmarks;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import leafveil.crypto.Peer;

/** A peer that hands each message back, so that one thread can play both parties in turn. */
final class LoopbackPeer implements Peer {
    private final Queue<byte[]> messages = new ArrayDeque<>();

    @Override
    public void send(byte[] message) {
        messages.add(message);
    }

    @Override
    public void post(List<byte[]> posted) {
        messages.addAll(posted);
    }

    @Override
    public byte[] receive(int bytes) {
        return messages.remove();
    }
}
