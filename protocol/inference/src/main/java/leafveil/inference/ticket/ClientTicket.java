package leafveil.inference.ticket;

import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;
import leafveil.inference.backend.Prepared;
import leafveil.inference.wire.Backend;
import leafveil.models.plan.Plan;

/** The client's half: the seed of its masks, and each stage's prepared circuits. */
public final class ClientTicket {
    private final Backend backend;
    private final Seed seed;
    private final List<List<Prepared>> circuits = new ArrayList<>();
    private boolean spent;

    public ClientTicket(Backend backend, Seed seed) {
        this.backend = backend;
        this.seed = seed;
    }

    public Backend backend() {
        return backend;
    }

    /** The uniform mask r of each tensor that a stage reads. */
    public List<int[]> masks(Plan plan) {
        return IntStream.range(0, plan.stages().size())
                .mapToObj(tensor -> new Prg(seed.child(tensor).bytes())
                        .ints(plan.shapeOf(tensor).size()))
                .toList();
    }

    public void add(List<Prepared> stage) {
        circuits.add(stage);
    }

    public List<Prepared> circuits(int stage) {
        return circuits.get(stage);
    }

    public void markSpent() {
        if (spent) {
            throw new IllegalStateException("a ticket can be spent only once");
        }
        spent = true;
    }

    /** After the server has refused it, when nothing that depends on it has been sent. */
    public void markRefused() {
        spent = false;
    }

    /** From then on, only the stored copy can be spent. */
    public void moveTo(DataOutput out) throws IOException {
        markSpent();
        out.write(seed.bytes());
        for (List<Prepared> stage : circuits) {
            for (Prepared chunk : stage) {
                chunk.writeTo(out);
            }
        }
    }
}
