package leafveil.protocol.delphi.server;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;
import leafveil.crypto.Delta;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;

/**
 * The server's half of a ticket: the free-XOR offset, the seed of its shares and labels, and what it keeps of each
 * chunk.
 */
public final class ServerTicket {
    private final Delta delta;
    private final Seed seed;
    private final List<byte[]> kept = new ArrayList<>();

    public ServerTicket(Delta delta, Seed seed) {
        this.delta = delta;
        this.seed = seed;
    }

    public Delta delta() {
        return delta;
    }

    /** The uniform share s of a stage's sums. */
    public int[] sumShare(int stage, int size) {
        return new Prg(seed.child(stage).child(-1).bytes()).ints(size);
    }

    /** The seed of the zero labels of the server's inputs to one of a stage's batches. */
    public byte[] labelSeed(int stage, int batch) {
        return seed.child(stage).child(batch).bytes();
    }

    void keep(List<byte[]> ofChunks) {
        kept.addAll(ofChunks);
    }

    /** What the back end keeps of each chunk, in the schedule's order. */
    public List<byte[]> kept() {
        return List.copyOf(kept);
    }

    /** {@code fingerprint} binds the ticket to one version of a model, its spec and a back end. */
    public byte[] encode(byte[] fingerprint) {
        int keptBytes =
                kept.stream().mapToInt(bytes -> Integer.BYTES + bytes.length).sum();
        byte[] encoded = new byte[fingerprint.length + Aes.BLOCK_BYTES + Prg.SEED_BYTES + keptBytes];
        ByteBuffer out = Bits.wrap(encoded)
                .put(fingerprint)
                .putLong(delta.low())
                .putLong(delta.high())
                .put(seed.bytes());
        kept.forEach(bytes -> out.putInt(bytes.length).put(bytes));
        return encoded;
    }

    /** Empty where the ticket was made for another fingerprint. */
    public static Optional<ServerTicket> decode(byte[] bytes, byte[] fingerprint) {
        if (!Arrays.equals(Arrays.copyOf(bytes, fingerprint.length), fingerprint)) {
            return Optional.empty();
        }
        ByteBuffer in = Bits.wrap(bytes).position(fingerprint.length);
        var ticket = new ServerTicket(new Delta(in.getLong(), in.getLong()), new Seed(next(in, Prg.SEED_BYTES)));
        while (in.hasRemaining()) {
            ticket.kept.add(next(in, in.getInt()));
        }
        return Optional.of(ticket);
    }

    private static byte[] next(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
