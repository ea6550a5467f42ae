package leafveil.inference;

import java.io.DataInput;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;
import leafveil.inference.backend.ClientBackend;
import leafveil.inference.backend.ClientTransfers;
import leafveil.inference.linear.LinearClient;
import leafveil.inference.linear.Packing;
import leafveil.inference.ticket.ClientTicket;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Plan;
import leafveil.models.plan.PlanCodec;
import leafveil.models.plan.Terms;
import org.jspecify.annotations.Nullable;

/** The party with the photo. It is of no use after a failure, other than a refused request. */
public final class DelphiClient {
    /** What offline phases need, made before the first of them. */
    private record Keys(LinearClient linear, ClientTransfers transfers) {}

    private final Channel channel;
    private final Outline outline;
    private final Plan plan;
    private final int last;
    private final long circuitBytes;
    private @Nullable Keys keys;

    /** Learns the server's terms. A model whose prepared circuits would fill over half the heap is streamed. */
    public DelphiClient(Channel channel) throws IOException {
        this(channel, Runtime.getRuntime().maxMemory() / 2);
    }

    DelphiClient(Channel channel, long circuitBytes) throws IOException {
        this.channel = channel;
        this.circuitBytes = circuitBytes;
        outline = new Outline(receiveTerms(channel));
        plan = outline.terms().plan();
        last = plan.stages().size() - 1;
    }

    public Outline outline() {
        return outline;
    }

    /** Whether the model is too large for tickets. */
    public boolean streams(Backend backend) {
        return outline.schedule(backend).ticketBytes() > circuitBytes;
    }

    /** One whole diagnosis. */
    public Answer classify(Backend backend, int[] input) throws IOException {
        plan.requireInput(input);
        boolean streams = streams(backend);
        Request.fresh(streams ? Request.Kind.STREAM : Request.Kind.DIAGNOSE, backend)
                .send(channel);
        return streams ? stream(keys(), backend, input) : online(offline(keys(), backend), input);
    }

    /** Makes a ticket, whose other half the server has stored under {@code id} when this returns. */
    public ClientTicket prepare(Backend backend, UUID id) throws IOException {
        if (streams(backend)) {
            throw new IllegalStateException("the model's circuits are too large to prepare ahead");
        }
        new Request(Request.Kind.PREPARE, backend, id).send(channel);
        ClientTicket ticket = offline(keys(), backend);
        channel.receive(0);
        return ticket;
    }

    /** The online phase alone. Nothing that depends on the input is sent unless the server accepts the ticket. */
    public Answer spend(UUID id, ClientTicket ticket, int[] input) throws IOException {
        plan.requireInput(input);
        ticket.markSpent();
        try {
            new Request(Request.Kind.SPEND, ticket.backend(), id).send(channel);
        } catch (ServerException refusal) {
            ticket.markRefused();
            throw refusal;
        }
        return online(ticket, input);
    }

    /** What {@link ClientTicket#moveTo} wrote under the same terms. */
    public ClientTicket readTicket(Backend backend, DataInput in) throws IOException {
        var ticket = new ClientTicket(backend, new Seed(Bits.read(in, Prg.SEED_BYTES)));
        for (int stage = 0; stage <= last; stage++) {
            ticket.add(Work.each(
                    outline.schedule(backend).of(stage),
                    chunk -> ClientBackend.of(backend, channel).read(chunk, in)));
        }
        return ticket;
    }

    /** All the work that needs no photo. */
    private ClientTicket offline(Keys keys, Backend backend) throws IOException {
        var ticket = new ClientTicket(backend, Seed.fresh());
        ClientBackend circuits = ClientBackend.of(backend, channel);
        List<int[]> sums = keys.linear.shareSums(0, outline.packings(), ticket.masks(plan));
        for (int stage = 0; stage <= last; stage++) {
            int[] share = outline.circuitInput(stage, sums.subList(stage, sums.size()));
            ticket.add(Work.each(
                    outline.schedule(backend).of(stage), chunk -> circuits.prepare(keys.transfers, chunk, share)));
        }
        return ticket;
    }

    private Answer online(ClientTicket ticket, int[] input) throws IOException {
        List<int[]> masks = ticket.masks(plan);
        int[] share = input;
        for (int stage = 0; stage <= last; stage++) {
            sendMasked(stage, share, masks);
            share = Shares.joined(Work.each(ticket.circuits(stage), prepared -> prepared.evaluate(channel)));
        }
        return outline.disclosure().answerIn(share);
    }

    /** The same steps, with each chunk's offline work done just before it is needed. */
    private Answer stream(Keys keys, Backend backend, int[] input) throws IOException {
        List<int[]> masks = new ClientTicket(backend, Seed.fresh()).masks(plan);
        ClientBackend circuits = ClientBackend.of(backend, channel);
        int[] share = input;
        for (int stage = 0; stage <= last; stage++) {
            List<Packing> packings = outline.packings().subList(stage, outline.linearEnd(stage));
            int[] sums = outline.circuitInput(stage, keys.linear.shareSums(stage, packings, masks));
            sendMasked(stage, share, masks);
            share = Shares.joined(Work.each(
                    outline.schedule(backend).of(stage),
                    chunk -> circuits.prepare(keys.transfers, chunk, sums).evaluate(channel)));
        }
        return outline.disclosure().answerIn(share);
    }

    private void sendMasked(int tensor, int[] share, List<int[]> masks) throws IOException {
        channel.begin(Step.APPLY_WEIGHTS, tensor);
        channel.sendValues(Shares.minus(share, masks.get(tensor)), plan.shareBits(tensor));
        // The server says when its sums are ready, which sets their time apart from the circuits'.
        channel.receive(0);
    }

    private Keys keys() throws IOException {
        if (keys == null) {
            channel.begin(Step.SET_UP, 0);
            keys = new Keys(new LinearClient(channel), new ClientTransfers(channel));
        }
        return keys;
    }

    private static Terms receiveTerms(Channel channel) throws IOException {
        channel.begin(Step.SET_UP, 0);
        try {
            return Terms.decode(channel.receive(0, PlanCodec.MAX_BYTES));
        } catch (IllegalArgumentException e) {
            throw new InvalidMessageException("an invalid plan: " + e.getMessage());
        }
    }
}
