package leafveil.inference;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import leafveil.crypto.Seed;
import leafveil.inference.backend.Chunk;
import leafveil.inference.backend.ServerBackend;
import leafveil.inference.backend.ServerTransfers;
import leafveil.inference.linear.LinearServer;
import leafveil.inference.ticket.ServerTicket;
import leafveil.inference.ticket.TicketCensus;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Step;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Plan;
import org.jspecify.annotations.Nullable;

/** The party with the model, for one connection. */
public final class DelphiServer implements Served.Party {
    /** What offline phases need, made before the first of them. */
    private record Keys(LinearServer linear, ServerTransfers transfers) {}

    private final Channel channel;
    private final ServedModel served;
    private final TicketStore tickets;
    private final Outline outline;
    private final Plan plan;
    private final int last;
    private @Nullable Keys keys;

    /** Tells the client the terms. */
    public DelphiServer(Channel channel, ServedModel served, TicketStore tickets) throws IOException {
        this.channel = channel;
        this.served = served;
        this.tickets = tickets;
        channel.begin(Step.SET_UP, 0);
        channel.send(served.profile().encode());
        outline = served.outline();
        plan = served.profile().plan();
        last = plan.stages().size() - 1;
    }

    @Override
    public void serve(Request request) throws IOException {
        Backend backend = request.backend();
        if (request.kind() == Request.Kind.SPEND) {
            spend(backend, request.ticket());
            return;
        }
        if (request.kind() == Request.Kind.CENSUS) {
            TicketCensus.answer(
                    channel, tickets.stock(), id -> served.storedId(id, backend), served.storedTicketBytes(backend));
            return;
        }
        Request.accept(channel);
        Keys ready = keys();
        var ticket = new ServerTicket(ready.transfers.delta(), Seed.fresh());
        if (request.kind() == Request.Kind.STREAM) {
            stream(ready, backend, ticket);
            return;
        }
        offline(ready, backend, ticket);
        if (request.kind() == Request.Kind.PREPARE) {
            tickets.keep(served.storedId(request.ticket(), backend), ticket.encode(served.fingerprint(backend)));
            channel.send(new byte[0]);
        } else {
            online(backend, ticket);
        }
    }

    private void spend(Backend backend, UUID id) throws IOException {
        Optional<ServerTicket> ticket = tickets.spend(served.storedId(id, backend))
                .flatMap(bytes -> ServerTicket.decode(bytes, served.fingerprint(backend)));
        if (ticket.isEmpty()) {
            throw new ServerException(Trouble.STALE_TICKET);
        }
        Request.accept(channel);
        online(backend, ticket.get());
    }

    private void offline(Keys keys, Backend backend, ServerTicket ticket) throws IOException {
        ServerBackend circuits = ServerBackend.of(backend, channel);
        shareSums(keys, ticket, 0, outline.linearEnd(last));
        for (int stage = 0; stage <= last; stage++) {
            for (Chunk chunk : outline.schedule(backend).of(stage)) {
                ticket.keep(circuits.prepare(keys.transfers, ticket, chunk));
            }
        }
    }

    private void online(Backend backend, ServerTicket ticket) throws IOException {
        ServerBackend circuits = ServerBackend.of(backend, channel);
        List<int[]> masked = new ArrayList<>();
        int[] share = new int[plan.input().size()];
        for (int stage = 0; stage <= last; stage++) {
            int[] sums = applyWeights(ticket, stage, share, masked);
            share = Shares.joined(Work.each(
                    outline.schedule(backend).of(stage),
                    chunk -> circuits.evaluate(ticket, chunk, ticket.takeKept(), sums)));
        }
    }

    /** The same steps, with each chunk's offline work done just before it is needed. */
    private void stream(Keys keys, Backend backend, ServerTicket ticket) throws IOException {
        ServerBackend circuits = ServerBackend.of(backend, channel);
        List<int[]> masked = new ArrayList<>();
        int[] share = new int[plan.input().size()];
        for (int stage = 0; stage <= last; stage++) {
            shareSums(keys, ticket, stage, outline.linearEnd(stage));
            int[] sums = applyWeights(ticket, stage, share, masked);
            share = Shares.joined(Work.each(
                    outline.schedule(backend).of(stage),
                    chunk -> circuits.evaluate(ticket, chunk, circuits.prepare(keys.transfers, ticket, chunk), sums)));
        }
    }

    private void shareSums(Keys keys, ServerTicket ticket, int from, int to) throws IOException {
        for (int stage = from; stage < to; stage++) {
            keys.linear.shareSums(stage, served.factors(stage), ticket.sumShare(stage, served.sumCount(stage)));
        }
    }

    /** Our share of what a stage's circuit reads, given our share of the tensor before it. */
    private int[] applyWeights(ServerTicket ticket, int stage, int[] share, List<int[]> masked) throws IOException {
        // The client's share less its mask r, with ours, is the tensor x less r.
        channel.begin(Step.APPLY_WEIGHTS, stage);
        masked.add(Shares.plus(share, channel.receiveValues(share.length, plan.shareBits(stage))));

        // W (x - r) + b + s, which with the client's W r - s is W x + b.
        List<int[]> sums = IntStream.range(stage, outline.linearEnd(stage))
                .mapToObj(each -> Shares.plus(served.apply(each, masked), ticket.sumShare(each, served.sumCount(each))))
                .toList();
        channel.send(new byte[0]);
        return outline.circuitInput(stage, sums);
    }

    private Keys keys() throws IOException {
        if (keys == null) {
            channel.begin(Step.SET_UP, 0);
            keys = new Keys(new LinearServer(channel), new ServerTransfers(channel));
        }
        return keys;
    }
}
