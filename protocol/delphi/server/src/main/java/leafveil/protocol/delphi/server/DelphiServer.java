package leafveil.protocol.delphi.server;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Seed;
import leafveil.models.spec.Plan;
import leafveil.protocol.api.ServerProtocol;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.api.ticket.TicketCensus;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.delphi.DelphiRequest;
import leafveil.protocol.delphi.ExecutionPlan;
import leafveil.protocol.delphi.Shares;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.circuits.Chunk;
import leafveil.protocol.delphi.circuits.OfflinePhase;
import leafveil.protocol.delphi.circuits.Schedule;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** DELPHI's server: the party with the model, for one connection. */
public final class DelphiServer implements ServerProtocol.Handler {
    /** The keys of a connection, made before its first offline phase. */
    private record Keys(LinearServer linear, ServerOt ot) {}

    private final Channel channel;
    private final DelphiServerProtocol model;
    private final TicketStore tickets;
    private final ExecutionPlan executionPlan;
    private final Plan plan;
    private @Nullable Keys keys;

    /** Sends the model's spec. */
    public DelphiServer(Channel channel, DelphiServerProtocol model, TicketStore tickets) throws IOException {
        this.channel = channel;
        this.model = model;
        this.tickets = tickets;
        executionPlan = model.executionPlan();
        plan = model.spec().plan();
        channel.begin(ProtocolStep.SET_UP, 0);
        channel.send(model.spec().encode());
    }

    @Override
    public void serve(Request encoded) throws IOException {
        DelphiRequest request = DelphiRequest.decode(encoded);
        Backend backend = request.backend();
        switch (request.kind()) {
            case DIAGNOSE -> online(backend, makeTicket(backend));
            case STREAM -> {
                ServerTicket secrets = accept();
                online(backend, secrets, offline(backend, secrets, true));
            }
            case PREPARE -> {
                byte[] ticket = makeTicket(backend).encode(model.fingerprint(backend));
                tickets.keep(model.storedId(request.ticket().orElseThrow(), backend), ticket);
                channel.send(new byte[0]);
            }
            case SPEND -> online(backend, takeTicket(backend, request.ticket().orElseThrow()));
            case CENSUS ->
                TicketCensus.answer(
                        channel, tickets.stock(), id -> model.storedId(id, backend), model.storedTicketBytes(backend));
            case PING, PROBE -> throw new InvalidMessageException("a request to " + request.kind() + " out of turn");
        }
    }

    /** Accepts a request that runs an offline phase, and draws that phase's secrets. */
    private ServerTicket accept() throws IOException {
        Request.accept(channel);
        return new ServerTicket(keys().ot.delta(), Seed.fresh());
    }

    private ServerTicket makeTicket(Backend backend) throws IOException {
        ServerTicket ticket = accept();
        ticket.keep(offline(backend, ticket, false).finish(executionPlan.schedule(backend)));
        return ticket;
    }

    private ServerTicket takeTicket(Backend backend, UUID id) throws IOException {
        ServerTicket ticket = tickets.spend(model.storedId(id, backend))
                .flatMap(bytes -> ServerTicket.decode(bytes, model.fingerprint(backend)))
                .orElseThrow(() -> new ServerException(ErrorCode.STALE_TICKET));
        Request.accept(channel);
        return ticket;
    }

    /** The offline phase: gives the client {@code W r - s} for its encrypted masks r, and prepares the circuits. */
    private OfflinePhase<byte[]> offline(Backend backend, ServerTicket secrets, boolean streamed) throws IOException {
        Keys own = keys();
        ServerBackend circuits = ServerBackend.of(backend, channel);
        return stage -> {
            if (streamed || stage == 0) {
                for (int linear = stage; linear < executionPlan.linearEnd(stage, streamed); linear++) {
                    own.linear.shareSums(linear, model.encodedWeights(linear), sumShare(secrets, linear));
                }
            }
            return chunk -> circuits.prepare(own.ot, secrets, chunk);
        };
    }

    private void online(Backend backend, ServerTicket ticket) throws IOException {
        online(backend, ticket, OfflinePhase.replaying(ticket.kept()));
    }

    /** The online phase: for each stage, applies the weights to the masked tensors, and evaluates its circuits. */
    private void online(Backend backend, ServerTicket secrets, OfflinePhase<byte[]> offline) throws IOException {
        Schedule schedule = executionPlan.schedule(backend);
        ServerBackend circuits = ServerBackend.of(backend, channel);
        List<int[]> masked = new ArrayList<>();
        int[] share = new int[plan.input().size()];
        for (int stage = 0; stage < schedule.stageCount(); stage++) {
            IOFunction<Chunk, byte[]> prepared = offline.stage(stage);
            // The client's share less its mask r, plus our share, is the tensor x less r.
            channel.begin(ProtocolStep.APPLY_WEIGHTS, stage);
            masked.add(Shares.plus(share, channel.receiveValues(share.length, plan.shareBits(stage))));
            int[] sums = applyWeights(secrets, stage, masked);
            channel.send(new byte[0]);
            share = Shares.joined(schedule.forEachChunk(
                    stage, chunk -> circuits.evaluate(secrets, chunk, prepared.apply(chunk), sums)));
        }
    }

    /** Our share {@code W (x - r) + b + s}, which with the client's {@code W r - s} adds up to {@code W x + b}. */
    private int[] applyWeights(ServerTicket secrets, int stage, List<int[]> masked) {
        List<int[]> sums = IntStream.range(stage, executionPlan.linearEnd(stage))
                .mapToObj(linear -> Shares.plus(model.apply(linear, masked), sumShare(secrets, linear)))
                .toList();
        return executionPlan.circuitInput(stage, sums);
    }

    private int[] sumShare(ServerTicket secrets, int stage) {
        return secrets.sumShare(stage, model.sumCount(stage));
    }

    private Keys keys() throws IOException {
        if (keys == null) {
            channel.begin(ProtocolStep.SET_UP, 0);
            keys = new Keys(new LinearServer(channel), new ServerOt(channel));
        }
        return keys;
    }
}
