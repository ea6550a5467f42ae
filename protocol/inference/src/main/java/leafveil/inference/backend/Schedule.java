package leafveil.inference.backend;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import leafveil.crypto.circuit.Batch;
import leafveil.crypto.circuit.Circuit;
import leafveil.inference.wire.Backend;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Plan;
import leafveil.models.plan.Stage;
import leafveil.models.plan.Terms;

/** The circuits of some terms, cut into chunks for one back end. The last stage's circuit is the release. */
public final class Schedule {
    /** The sums in a chunk. This bounds the memory that a party works in, and each chunk has round trips of its own. */
    private static final Map<Backend, Integer> CHUNK_SUMS = Map.of(Backend.GC, 1 << 14, Backend.OT, 1 << 15);

    private final Backend backend;
    private final List<List<Chunk>> stages = new ArrayList<>();

    public Schedule(Terms terms, Backend backend) {
        this.backend = backend;
        Plan plan = terms.plan();
        for (Stage stage : plan.stages()) {
            int index = stages.size();
            Activation activation = stage.activation();
            Optional<Circuit> circuit = Circuits.of(activation, stage.ringBits());
            if (circuit.isPresent()) {
                var batch = new Batch(circuit.get(), stage.shape().size(), plan.shareBits(index + 1));
                stages.add(new Chunk(index, 0, batch, stage.ringBits(), activation::sumAt)
                        .split(Objects.requireNonNull(CHUNK_SUMS.get(backend)) / activation.window()));
            } else {
                var batch = new Batch(new Disclosure(terms).circuit(), 1, Batch.OPEN);
                stages.add(List.of(new Chunk(index + 1, 0, batch, 1, (_, bit) -> bit)));
            }
        }
    }

    public List<Chunk> of(int stage) {
        return stages.get(stage);
    }

    /** The size of the client's half of a ticket. */
    public long ticketBytes() {
        return sum(Footprint::clientKeeps);
    }

    public long offlineBytes() {
        return sum(Footprint::offline);
    }

    public long onlineBytes() {
        return sum(Footprint::online);
    }

    /** How many messages cross the link one after the other, in both phases. */
    public long flights() {
        return sum(Footprint::flights);
    }

    /** The size of the server's half of a ticket. */
    public long serverBytes() {
        return sum(Footprint::serverKeeps);
    }

    /** A bound on the memory that the server works in. */
    public long workingBytes() {
        return footprints().mapToLong(Footprint::serverWorks).max().orElseThrow();
    }

    private long sum(ToLongFunction<Footprint> figure) {
        return footprints().mapToLong(figure).sum();
    }

    private Stream<Footprint> footprints() {
        return stages.stream().flatMap(List::stream).map(chunk -> Footprint.of(chunk, backend));
    }
}
