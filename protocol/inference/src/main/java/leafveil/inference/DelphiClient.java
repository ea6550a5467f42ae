package leafveil.inference;

import java.io.DataInput;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtReceiver;
import leafveil.inference.activation.ActivationClient;
import leafveil.inference.linear.LinearClient;
import leafveil.inference.linear.Packing;
import leafveil.inference.release.ReleaseClient;
import leafveil.inference.ticket.ClientTicket;
import leafveil.inference.ticket.Garbling;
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
    private record Keys(LinearClient linear, OtReceiver transfers) {}

    private final Channel channel;
    private final Terms terms;
    private final Plan plan;
    private final int last;
    private final ActivationClient activation;
    private final ReleaseClient release;
    private final long ticketBytes;
    private final boolean streams;
    private final Map<Integer, Packing> packings = new HashMap<>();
    private @Nullable Keys keys;

    /** Learns the server's terms. A model whose circuits would fill over half the heap is streamed. */
    public DelphiClient(Channel channel) throws IOException {
        this(channel, Runtime.getRuntime().maxMemory() / 2);
    }

    DelphiClient(Channel channel, long circuitBytes) throws IOException {
        this.channel = channel;
        terms = receiveTerms(channel);
        plan = terms.plan();
        last = plan.stages().size() - 1;
        activation = new ActivationClient(channel, plan);
        release = new ReleaseClient(channel, terms);
        ticketBytes = activation.preparedBytes() + release.preparedBytes();
        streams = ticketBytes > circuitBytes;
    }

    public Terms terms() {
        return terms;
    }

    /** The size of the client's half of a ticket. */
    public long ticketBytes() {
        return ticketBytes;
    }

    /** About what an offline phase transfers: the circuits, their labels, and the ciphertexts. */
    public long offlineBytes() {
        return ticketBytes
                + IntStream.range(0, terms.linearStages().size())
                        .mapToLong(stage -> packing(stage).bytes())
                        .sum();
    }

    /** Whether the model is too large for tickets. */
    public boolean streams() {
        return streams;
    }

    /** One whole diagnosis. */
    public Answer classify(int[] input) throws IOException {
        plan.requireInput(input);
        Request.fresh(streams ? Request.Kind.STREAM : Request.Kind.DIAGNOSE).send(channel);
        return streams ? stream(keys(), input) : online(offline(keys()), input);
    }

    /** Makes a ticket, whose other half the server has stored under {@code id} when this returns. */
    public ClientTicket prepare(UUID id) throws IOException {
        if (streams) {
            throw new IllegalStateException("the model's circuits are too large to prepare ahead");
        }
        new Request(Request.Kind.PREPARE, id).send(channel);
        ClientTicket ticket = offline(keys());
        channel.receive(0);
        return ticket;
    }

    /** The online phase alone. Nothing that depends on the input is sent unless the server accepts the ticket. */
    public Answer spend(UUID id, ClientTicket ticket, int[] input) throws IOException {
        plan.requireInput(input);
        ticket.markSpent();
        try {
            new Request(Request.Kind.SPEND, id).send(channel);
        } catch (ServerException refusal) {
            ticket.markRefused();
            throw refusal;
        }
        return online(ticket, input);
    }

    /** What {@link ClientTicket#moveTo} wrote under the same terms. */
    public ClientTicket readTicket(DataInput in) throws IOException {
        byte[] seed = new byte[Prg.SEED_BYTES];
        in.readFully(seed);
        var ticket = new ClientTicket(new Seed(seed));
        for (int stage = 0; stage < last; stage++) {
            ticket.add(activation.read(stage, in));
        }
        ticket.add(List.of(release.read(in)));
        return ticket;
    }

    /** All the work that needs no photo. */
    private ClientTicket offline(Keys keys) throws IOException {
        var ticket = new ClientTicket(Seed.fresh());
        List<int[]> masks = ticket.masks(plan);
        for (int stage = 0; stage < last; stage++) {
            ticket.add(activation.prepare(keys.transfers, stage, shareSums(keys, stage, masks)));
        }
        ticket.add(List.of(prepareRelease(keys, masks)));
        return ticket;
    }

    private Answer online(ClientTicket ticket, int[] input) throws IOException {
        List<int[]> masks = ticket.masks(plan);
        int[] share = input;
        for (int stage = 0; stage < last; stage++) {
            sendMasked(stage, share, masks);
            share = activation.evaluate(stage, ticket.circuits(stage));
        }
        sendMasked(last, share, masks);
        return release.open(ticket.circuits(last).getFirst());
    }

    /** The same steps, with each stage's offline work done just before it is needed. */
    private Answer stream(Keys keys, int[] input) throws IOException {
        List<int[]> masks = new ClientTicket(Seed.fresh()).masks(plan);
        int[] share = input;
        for (int stage = 0; stage < last; stage++) {
            int[] sums = shareSums(keys, stage, masks);
            sendMasked(stage, share, masks);
            share = activation.stream(keys.transfers, stage, sums);
        }
        Garbling prepared = prepareRelease(keys, masks);
        sendMasked(last, share, masks);
        return release.open(prepared);
    }

    private Garbling prepareRelease(Keys keys, List<int[]> masks) throws IOException {
        int[] scores = shareSums(keys, last, masks);
        int[] maps = terms.mapStage().isPresent() ? shareSums(keys, last + 1, masks) : new int[0];
        return release.prepare(keys.transfers, scores, maps);
    }

    private int[] shareSums(Keys keys, int stage, List<int[]> masks) throws IOException {
        return keys.linear.shareSums(stage, packing(stage), masks);
    }

    private Packing packing(int stage) {
        return packings.computeIfAbsent(
                stage, _ -> new Packing(terms.linearStages().get(stage)));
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
            var linear = new LinearClient(channel);
            var offer = new BaseOt.Offer();
            channel.send(offer.message());
            keys = new Keys(linear, offer.complete(channel.receive(BaseOt.CHOICES_BYTES)));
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
