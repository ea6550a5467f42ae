package leafveil.classroom;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import leafveil.classroom.Moment.Exhibit;
import leafveil.classroom.Moment.Holdings;
import leafveil.classroom.Moment.Kind;
import leafveil.client.Classifier;
import leafveil.client.Diagnosis;
import leafveil.client.HeatMap;
import leafveil.crypto.Bits;
import leafveil.images.Picture;
import leafveil.inference.ServedModel;
import leafveil.inference.Shares;
import leafveil.inference.backend.Chunk;
import leafveil.inference.backend.Schedule;
import leafveil.inference.ticket.ClientTicket;
import leafveil.inference.ticket.ServerTicket;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Plan;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import org.jspecify.annotations.Nullable;

/** One private diagnosis with garbled circuits, recorded at the server's end, with both halves of its ticket. */
public final class Rehearsal {
    /** A run as a class can step through it. A photo that is turned away has no moments. */
    public record Show(Diagnosis diagnosis, List<Moment> moments) {}

    private final ServedModel served;
    private final Plan plan;
    private final Recording recording = new Recording();
    private final CarelessStore store = new CarelessStore();
    private final List<int[]> serverShares = new ArrayList<>();
    private List<int[]> masks = List.of();
    private int[] input = new int[0];

    Rehearsal(Model model) {
        served = new ServedModel(model, Release.EXPLAIN);
        plan = model.plan();
    }

    /** {@code model} names a shipped one. */
    public static Show of(String model, Picture photo) throws IOException {
        var rehearsal = new Rehearsal(Zoo.load(model));
        Outing outing = rehearsal::run;
        Diagnosis diagnosis = outing.diagnose(rehearsal.served.profile(), photo);
        return new Show(diagnosis, rehearsal.moments(photo, diagnosis));
    }

    Classifier.Result run(int[] values) throws IOException {
        try (var duet = new Duet(served, store, recording)) {
            UUID id = UUID.randomUUID();
            ClientTicket ticket = duet.client.prepare(Backend.GC, id);
            Answer answer = duet.client.spend(id, ticket, values);
            input = values;
            masks = ticket.masks(plan);
            readServerShares(duet.client.outline().schedule(Backend.GC));
            return new Classifier.Result(served.profile(), answer, duet.cost(Backend.GC));
        }
    }

    /** The sum of the two parties' shares. */
    int[] tensor(int index) {
        int mask = (int) ((1L << plan.shareBits(index)) - 1);
        return Arrays.stream(Shares.plus(masked(index), masks.get(index)))
                .map(value -> value & mask)
                .toArray();
    }

    /** All that the server comes to know of a tensor. */
    private int[] masked(int tensor) {
        return Shares.plus(recording.received(tensor, plan, tensor), serverShares.get(tensor));
    }

    private int[] clientShare(int tensor) {
        return Shares.plus(recording.received(tensor, plan, tensor), masks.get(tensor));
    }

    private ServerTicket serverTicket() {
        return ServerTicket.decode(store.latest(), served.fingerprint(Backend.GC))
                .orElseThrow();
    }

    private void readServerShares(Schedule schedule) {
        ServerTicket ticket = serverTicket();
        serverShares.add(new int[plan.input().size()]);
        for (int stage = 0; stage < plan.stages().size() - 1; stage++) {
            serverShares.add(Shares.joined(schedule.of(stage).stream()
                    .map(Chunk::batch)
                    .map(batch -> Bits.unpack(ticket.takeKept(), batch.lanes(), batch.shareBits()))
                    .toList()));
        }
    }

    private List<Moment> moments(Picture photo, Diagnosis diagnosis) {
        return recording.places().stream()
                .map(place -> new Moment(
                        place.step(),
                        Objects.requireNonNull(diagnosis.cost())
                                .layers()
                                .get(place.stage())
                                .name(),
                        recording.traffic(place, true),
                        recording.traffic(place, false),
                        holdings(place.step(), place.stage(), new Exhibit(Kind.LEAF, photo), diagnosis.heatMap())))
                .toList();
    }

    private Holdings holdings(Step step, int stage, Exhibit leaf, @Nullable HeatMap map) {
        int read = Math.min(stage, plan.stages().size() - 1);
        boolean release = stage == plan.stages().size();
        List<Exhibit> mask = List.of(shares(Kind.MASK, masks.get(read), read));
        List<Exhibit> none = List.of();
        return switch (step) {
            case SHARE_SUMS, TRANSFER -> new Holdings(mask, sumShare(stage), none);
            case GARBLE -> new Holdings(mask, release ? none : serverShare(stage + 1), none);
            case APPLY_WEIGHTS ->
                new Holdings(
                        stage == 0
                                ? List.of(leaf, new Exhibit(Kind.INPUT, Drawings.ofTensor(input, plan.input())))
                                : List.of(shares(Kind.SHARE, clientShare(stage), stage), mask.getFirst()),
                        List.of(shares(Kind.MASKED, masked(stage), stage)),
                        sum(stage));
            case EVALUATE ->
                release
                        ? new Holdings(
                                Stream.concat(
                                                Stream.of(leaf),
                                                Stream.ofNullable(map).map(Rehearsal::heat))
                                        .toList(),
                                none,
                                none)
                        : new Holdings(
                                List.of(shares(Kind.SHARE, clientShare(stage + 1), stage + 1)),
                                serverShare(stage + 1),
                                sum(stage + 1));
            default -> new Holdings(List.of(leaf), none, none);
        };
    }

    private List<Exhibit> sumShare(int index) {
        return served.profile().linearStages().stream()
                .skip(index)
                .limit(1)
                .map(stage -> new Exhibit(
                        Kind.SUM_SHARE,
                        Drawings.ofShares(
                                serverTicket().sumShare(index, stage.sumShape().size()),
                                stage.sumShape(),
                                stage.ringBits())))
                .toList();
    }

    private List<Exhibit> serverShare(int tensor) {
        return List.of(shares(Kind.SHARE, serverShares.get(tensor), tensor));
    }

    private List<Exhibit> sum(int tensor) {
        return List.of(new Exhibit(Kind.TENSOR, Drawings.ofTensor(tensor(tensor), plan.shapeOf(tensor))));
    }

    private Exhibit shares(Kind kind, int[] values, int tensor) {
        return new Exhibit(kind, Drawings.ofShares(values, plan.shapeOf(tensor), plan.shareBits(tensor)));
    }

    private static Exhibit heat(HeatMap map) {
        return new Exhibit(
                Kind.HEAT_MAP,
                Drawings.ofColours(
                        map.columns(),
                        cell -> Drawings.grey(255 * map.cells().get(cell) / ((1 << Answer.MAP_BITS) - 1))));
    }
}
