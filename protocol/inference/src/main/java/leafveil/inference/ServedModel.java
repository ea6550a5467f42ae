package leafveil.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import leafveil.crypto.ot.SilentSender;
import leafveil.inference.backend.Schedule;
import leafveil.inference.linear.CircuitPrivacy;
import leafveil.inference.linear.FactorMemory;
import leafveil.inference.linear.Factors;
import leafveil.inference.linear.Packing;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.Road;
import leafveil.models.Sha256;
import leafveil.models.plan.Release;
import leafveil.models.plan.Stage;
import leafveil.models.plan.Terms;
import leafveil.models.weights.GradCam;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;
import leafveil.models.weights.Weights;

/** A model made ready to serve, shared by all its connections. Its stages are {@link Terms#linearStages}. */
public final class ServedModel implements Served {
    private static final int BUFFER_BYTES = 1 << 20;
    private static final int TICKET_FRAME_BYTES = 4096;

    private final Model model;
    private final Terms terms;
    private final List<Stage> stages;
    private final List<Weights> weights = new ArrayList<>();
    private final List<Factors> factors = new ArrayList<>();
    private final Outline outline;
    private final long onlineBytes;
    private final Map<Backend, byte[]> fingerprints = new EnumMap<>(Backend.class);

    /** Refuses a model whose weights the noise flood could not hide. */
    public ServedModel(Model model, Release release) {
        this.model = model;
        terms = new Terms(model.plan(), release);
        CircuitPrivacy.require(terms);
        stages = terms.linearStages();
        outline = new Outline(terms);

        for (Stage stage : stages) {
            weights.add(
                    weights.size() < model.plan().stages().size()
                            ? model.weights(weights.size())
                            : GradCam.weights(model, stage));
            factors.add(new Factors(outline.packings().get(factors.size()), weights.getLast(), FactorMemory.SHARED));
        }

        // Each tensor and each stage's sums are held a few times over, as shares, masked and packed.
        long values = model.plan().input().size()
                + stages.stream().mapToLong(stage -> stage.sumShape().size()).sum();
        onlineBytes = BUFFER_BYTES + values * 6 * Integer.BYTES;
    }

    @Override
    public long workingBytes(Request request) {
        Schedule schedule = outline.schedule(request.backend());
        long linear = outline.packings().stream()
                .mapToLong(Packing::workingBytes)
                .max()
                .orElseThrow();
        // A stored ticket is held as bytes, sealed, and in its parts.
        return onlineBytes
                + switch (request.kind()) {
                    case DIAGNOSE -> schedule.serverBytes() + Math.max(linear, schedule.workingBytes());
                    case PREPARE -> 3 * schedule.serverBytes() + Math.max(linear, schedule.workingBytes());
                    case STREAM -> Math.max(linear, 2 * schedule.workingBytes());
                    case SPEND ->
                        3 * schedule.serverBytes() + (request.backend() == Backend.OT ? schedule.workingBytes() : 0);
                    case PING, PROBE, CENSUS -> 0;
                };
    }

    Outline outline() {
        return outline;
    }

    @Override
    public long keptBytes(Request request) {
        return request.backend() == Backend.OT
                        && request.kind() != Request.Kind.SPEND
                        && request.kind() != Request.Kind.CENSUS
                ? SilentSender.MEMORY_BYTES
                : 0;
    }

    @Override
    public Road road() {
        return Road.DELPHI;
    }

    @Override
    public Party open(Channel channel, TicketStore tickets) throws IOException {
        return new DelphiServer(channel, this, tickets);
    }

    @Override
    public Model model() {
        return model;
    }

    @Override
    public Terms profile() {
        return terms;
    }

    Factors factors(int stage) {
        return factors.get(stage);
    }

    int sumCount(int stage) {
        return stages.get(stage).sumShape().size();
    }

    int[] apply(int stage, List<int[]> tensors) {
        return weights.get(stage).apply(stages.get(stage), tensors);
    }

    /** A ticket's name in the store. It follows the {@link #fingerprint}, so a ticket of another version is not found. */
    UUID storedId(UUID id, Backend backend) {
        ByteBuffer digest =
                ByteBuffer.wrap(Sha256.of(fingerprint(backend), id.toString().getBytes(UTF_8)));
        return new UUID(digest.getLong(), digest.getLong());
    }

    /** A bound on the server's half of a ticket. */
    long storedTicketBytes(Backend backend) {
        return outline.schedule(backend).serverBytes() + TICKET_FRAME_BYTES;
    }

    /** Tells this version of the weights, the terms and the back end from any other. It never leaves the server. */
    public synchronized byte[] fingerprint(Backend backend) {
        return fingerprints
                .computeIfAbsent(
                        backend,
                        _ -> Sha256.of(
                                ModelFile.checksum(model),
                                terms.encode(),
                                backend.toString().getBytes(UTF_8)))
                .clone();
    }
}
