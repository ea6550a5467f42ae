package leafveil.protocol.delphi.client;

import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;
import leafveil.models.spec.Plan;
import leafveil.protocol.delphi.circuits.Backend;

/** The client's half of a ticket: the seed of its masks, and the prepared circuits. */
public final class ClientTicket {
    private final Backend backend;
    private final Seed seed;
    private final List<PreparedChunk> circuits;
    private boolean spent;

    public ClientTicket(Backend backend, Seed seed, List<PreparedChunk> circuits) {
        this.circuits = circuits;
        this.backend = backend;
        this.seed = seed;
    }

    public Backend backend() {
        return backend;
    }

    /** The uniform mask r of each tensor that a stage reads. */
    public List<int[]> masks(Plan plan) {
        return masks(seed, plan);
    }

    static List<int[]> masks(Seed seed, Plan plan) {
        return IntStream.range(0, plan.stages().size())
                .mapToObj(tensor -> new Prg(seed.child(tensor).bytes())
                        .ints(plan.shapeOf(tensor).size()))
                .toList();
    }

    List<PreparedChunk> circuits() {
        return circuits;
    }

    boolean isSpent() {
        return spent;
    }

    void markSpent() {
        if (spent) {
            throw new IllegalStateException("a ticket can be spent only once");
        }
        spent = true;
    }

    /** Makes the ticket usable again after the server has refused it, when nothing that depends on it has been sent. */
    void markRefused() {
        spent = false;
    }

    /** Serialises the ticket. From then on, only the stored copy can be spent. */
    public void moveTo(DataOutput out) throws IOException {
        markSpent();
        out.write(seed.bytes());
        for (PreparedChunk chunk : circuits) {
            chunk.writeTo(out);
        }
    }
}
