package leafveil.inference;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import leafveil.crypto.Delta;
import leafveil.crypto.Seed;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtSender;
import leafveil.inference.activation.ActivationServer;
import leafveil.inference.linear.LinearServer;
import leafveil.inference.release.ReleaseServer;
import leafveil.inference.ticket.ServerTicket;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Step;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Plan;
import org.jspecify.annotations.Nullable;

/** The party with the model, for one connection. */
public final class DelphiServer {
    /** What offline phases need, made before the first of them. */
    private record Keys(LinearServer linear, Delta delta, OtSender transfers) {}

    private final Channel channel;
    private final ServedModel served;
    private final TicketStore tickets;
    private final Plan plan;
    private final int last;
    private final ActivationServer activation;
    private final ReleaseServer release;
    private @Nullable Keys keys;

    /** Tells the client the terms. */
    public DelphiServer(Channel channel, ServedModel served, TicketStore tickets) throws IOException {
        this.channel = channel;
        this.served = served;
        this.tickets = tickets;
        channel.begin(Step.SET_UP, 0);
        channel.send(served.terms().encode());
        plan = served.terms().plan();
        last = plan.stages().size() - 1;
        activation = new ActivationServer(channel, plan);
        release = new ReleaseServer(channel, last + 1, served.disclosure());
    }

    /** Throws a {@link ServerException}, with nothing sent, for a request that is to be refused. */
    public void serve(Request request) throws IOException {
        if (request.kind() == Request.Kind.SPEND) {
            spend(request.ticket());
            return;
        }
        Request.accept(channel);
        Keys ready = keys();
        var ticket = new ServerTicket(plan, ready.delta, Seed.fresh());
        if (request.kind() == Request.Kind.STREAM) {
            stream(ready, ticket);
            return;
        }
        offline(ready, ticket);
        if (request.kind() == Request.Kind.PREPARE) {
            tickets.keep(request.ticket(), ticket.encode(served.fingerprint()));
            channel.send(new byte[0]);
        } else {
            online(ticket);
        }
    }

    private void spend(UUID id) throws IOException {
        Optional<ServerTicket> ticket =
                tickets.spend(id).flatMap(bytes -> ServerTicket.decode(bytes, plan, served.fingerprint()));
        if (ticket.isEmpty()) {
            throw new ServerException(Trouble.STALE_TICKET);
        }
        Request.accept(channel);
        online(ticket.get());
    }

    private void offline(Keys keys, ServerTicket ticket) throws IOException {
        for (int stage = 0; stage < last; stage++) {
            shareSums(keys, ticket, stage);
            ticket.addActivationShare(activation.prepare(keys.transfers, ticket, stage));
        }
        prepareRelease(keys, ticket);
    }

    private void online(ServerTicket ticket) throws IOException {
        List<int[]> masked = new ArrayList<>();
        int[] share = new int[plan.input().size()];
        for (int stage = 0; stage < last; stage++) {
            activation.evaluate(ticket, stage, applyWeights(ticket, stage, share, masked));
            share = ticket.activationShare(stage);
        }
        openRelease(ticket, share, masked);
    }

    /** The same steps, with each stage's offline work done just before it is needed. */
    private void stream(Keys keys, ServerTicket ticket) throws IOException {
        List<int[]> masked = new ArrayList<>();
        int[] share = new int[plan.input().size()];
        for (int stage = 0; stage < last; stage++) {
            shareSums(keys, ticket, stage);
            share = activation.stream(keys.transfers, ticket, stage, applyWeights(ticket, stage, share, masked));
        }
        prepareRelease(keys, ticket);
        openRelease(ticket, share, masked);
    }

    private void prepareRelease(Keys keys, ServerTicket ticket) throws IOException {
        shareSums(keys, ticket, last);
        if (served.terms().mapStage().isPresent()) {
            shareSums(keys, ticket, last + 1);
        }
        release.prepare(keys.transfers, ticket);
    }

    private void openRelease(ServerTicket ticket, int[] share, List<int[]> masked) throws IOException {
        int[] scores = applyWeights(ticket, last, share, masked);
        release.open(
                ticket, scores, served.terms().mapStage().isPresent() ? sums(ticket, last + 1, masked) : new int[0]);
    }

    private void shareSums(Keys keys, ServerTicket ticket, int stage) throws IOException {
        keys.linear.shareSums(stage, served.factors(stage), ticket.sumShare(stage, served.sumCount(stage)));
    }

    /** Our share of a stage's sums, given our share of the tensor before it. */
    private int[] applyWeights(ServerTicket ticket, int stage, int[] share, List<int[]> masked) throws IOException {
        // The client's share less its mask r, with ours, is the tensor x less r.
        channel.begin(Step.APPLY_WEIGHTS, stage);
        masked.add(Shares.plus(share, channel.receiveValues(share.length, plan.shareBits(stage))));
        int[] sums = sums(ticket, stage, masked);
        channel.send(new byte[0]);
        return sums;
    }

    /** W (x - r) + b + s, which with the client's W r - s is W x + b. */
    private int[] sums(ServerTicket ticket, int stage, List<int[]> masked) {
        return Shares.plus(served.apply(stage, masked), ticket.sumShare(stage, served.sumCount(stage)));
    }

    private Keys keys() throws IOException {
        if (keys == null) {
            channel.begin(Step.SET_UP, 0);
            var linear = new LinearServer(channel);
            Delta delta = Delta.generate();
            var choice = new BaseOt.Choice(delta, channel.receive(BaseOt.OFFER_BYTES));
            channel.send(choice.message());
            keys = new Keys(linear, delta, choice.complete());
        }
        return keys;
    }
}
