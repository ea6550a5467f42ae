package leafveil.inference.ticket;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;
import leafveil.crypto.Delta;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;
import leafveil.models.plan.Plan;

/** The server's half: the garbling offset, the seed of its shares and labels, and its share of each activation. */
public final class ServerTicket {
    private final Plan plan;
    private final Delta delta;
    private final Seed seed;
    private final List<int[]> activationShares = new ArrayList<>();

    public ServerTicket(Plan plan, Delta delta, Seed seed) {
        this.plan = plan;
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

    public void addActivationShare(int[] share) {
        activationShares.add(share);
    }

    public int[] activationShare(int stage) {
        return activationShares.get(stage);
    }

    /** {@code fingerprint} binds it to one version of a model and its terms. */
    public byte[] encode(byte[] fingerprint) {
        int shareBytes = IntStream.rangeClosed(1, activationShares.size())
                .map(tensor -> Bits.packedBytes(plan.shapeOf(tensor).size(), plan.shareBits(tensor)))
                .sum();
        byte[] bytes = new byte[fingerprint.length + Aes.BLOCK_BYTES + Prg.SEED_BYTES + shareBytes];
        ByteBuffer out = Bits.wrap(bytes)
                .put(fingerprint)
                .putLong(delta.low())
                .putLong(delta.high())
                .put(seed.bytes());
        for (int stage = 0; stage < activationShares.size(); stage++) {
            Bits.pack(out, Bits.toLongs(activationShares.get(stage)), plan.shareBits(stage + 1));
        }
        return bytes;
    }

    /** Empty where the ticket was made for another fingerprint. */
    public static Optional<ServerTicket> decode(byte[] bytes, Plan plan, byte[] fingerprint) {
        if (!Arrays.equals(Arrays.copyOf(bytes, fingerprint.length), fingerprint)) {
            return Optional.empty();
        }
        ByteBuffer in = Bits.wrap(bytes).position(fingerprint.length);
        var delta = new Delta(in.getLong(), in.getLong());
        byte[] seed = new byte[Prg.SEED_BYTES];
        in.get(seed);
        var ticket = new ServerTicket(plan, delta, new Seed(seed));
        for (int tensor = 1; tensor < plan.stages().size(); tensor++) {
            ticket.addActivationShare(
                    Bits.toInts(Bits.unpack(in, plan.shapeOf(tensor).size(), plan.shareBits(tensor))));
        }
        return Optional.of(ticket);
    }
}
