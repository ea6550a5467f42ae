package leafveil.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import leafveil.inference.DelphiClient;
import leafveil.inference.Outline;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.Ledger;
import leafveil.inference.cost.MeteredChannel;
import leafveil.inference.ticket.ClientTicket;
import leafveil.inference.ticket.TicketCensus;
import leafveil.inference.ticket.TicketFolder;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Step;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Terms;
import org.jspecify.annotations.Nullable;

/** DELPHI, from a ticket where there is one. */
final class DelphiConversation implements Conversation {
    private record Stored(Ledger offline, ClientTicket ticket) {}

    private final MeteredChannel channel;
    private final DelphiClient delphi;
    private final BackendChoice choice;
    private final BackendPicker picker;

    DelphiConversation(MeteredChannel channel, Route route) throws IOException {
        this.channel = channel;
        delphi = new DelphiClient(channel);
        choice = route.choice();
        picker = new BackendPicker(channel, delphi.outline(), route);
    }

    @Override
    public Terms terms() {
        return delphi.outline().terms();
    }

    @Override
    public Supply supply(@Nullable TicketStock stock) throws IOException {
        Backend backend = picker.forTicket();
        int ready = 0;
        TicketCensus census = new TicketCensus(Set.of(), 0, 0);
        for (Backend each : stock == null ? List.<Backend>of() : choice.allowed()) {
            TicketFolder tickets = Objects.requireNonNull(stock).folderFor(terms(), each);
            if (each == backend || !idsIn(tickets).isEmpty()) {
                TicketCensus counted = dropStale(tickets, each);
                ready += counted.live().size();
                census = each == backend ? counted : census;
            }
        }
        Outline outline = delphi.outline();
        return new Supply(
                !delphi.streams(backend),
                ready,
                outline.schedule(backend).ticketBytes(),
                outline.offlineBytes(backend),
                census.leftToday(),
                census.room());
    }

    @Override
    public Classifier.Result classify(int[] input, @Nullable TicketStock stock, @Nullable Consumer<Cost> watcher)
            throws IOException {
        try {
            for (Backend backend : choice.allowed()) {
                Optional<Answer> answer = stock == null
                        ? Optional.empty()
                        : spendOneOf(stock.folderFor(terms(), backend), backend, input, watcher);
                if (answer.isPresent()) {
                    return resultOf(answer.get(), backend);
                }
            }
            Backend backend = picker.forDiagnosis();
            watch(backend, watcher);
            return resultOf(delphi.classify(backend, input), backend);
        } finally {
            channel.afterEachStep(() -> {});
            channel.pause();
            channel.ledger().setPrepared(null);
        }
    }

    @Override
    public void prepare(TicketStock stock) throws IOException {
        Backend backend = picker.forTicket();
        UUID id = UUID.randomUUID();
        ClientTicket ticket = delphi.prepare(backend, id);
        put(stock.folderFor(terms(), backend), id, new Stored(channel.takeLedger(), ticket));
    }

    /** Asks in one step which tickets the server still has, and deletes the others. */
    private TicketCensus dropStale(TicketFolder tickets, Backend backend) throws IOException {
        List<UUID> ids = idsIn(tickets).stream().limit(TicketCensus.MOST_IDS).toList();
        channel.countAsSetUp(true);
        try {
            TicketCensus census = TicketCensus.ask(channel, backend, ids);
            delete(
                    tickets,
                    ids.stream().filter(id -> !census.live().contains(id)).toList());
            return census;
        } finally {
            channel.countAsSetUp(false);
            channel.pause();
        }
    }

    private Classifier.Result resultOf(Answer answer, Backend backend) {
        return new Classifier.Result(terms(), answer, channel.takeLedger().cost(terms(), backend));
    }

    private void watch(Backend backend, @Nullable Consumer<Cost> watcher) {
        if (watcher != null) {
            channel.afterEachStep(() -> watcher.accept(channel.ledger().cost(terms(), backend)));
        }
    }

    private void put(TicketFolder tickets, UUID id, Stored stored) {
        try {
            tickets.put(id, out -> {
                stored.offline.writeOffline(terms(), stored.ticket.backend(), out);
                stored.ticket.moveTo(out);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty once no ticket is left that is whole, and that the server still knows. */
    private Optional<Answer> spendOneOf(
            TicketFolder tickets, Backend backend, int[] input, @Nullable Consumer<Cost> watcher) throws IOException {
        channel.begin(Step.REQUEST, 0);
        List<UUID> ids = idsIn(tickets);
        if (ids.isEmpty() || delphi.streams(backend)) {
            return Optional.empty();
        }
        watch(backend, watcher);
        for (var left = new ArrayDeque<>(ids); !left.isEmpty(); ) {
            UUID id = left.remove();
            Optional<Stored> stored = take(tickets, backend, id);
            try {
                if (stored.isPresent()) {
                    channel.ledger().setPrepared(stored.get().offline);
                    return Optional.of(delphi.spend(id, stored.get().ticket, input));
                }
            } catch (ServerException e) {
                if (e.trouble() != Trouble.STALE_TICKET) {
                    // The server has not looked at it, so it is as good as it was.
                    put(tickets, id, stored.orElseThrow());
                    throw e;
                }
                left.retainAll(dropStale(tickets, backend).live());
            }
        }
        channel.ledger().setPrepared(null);
        return Optional.empty();
    }

    /** Tickets only save time, so a diagnosis goes on without those that cannot be listed, read or deleted. */
    private static List<UUID> idsIn(TicketFolder tickets) {
        try {
            return tickets.ids();
        } catch (IOException _) {
            return List.of();
        }
    }

    private static void delete(TicketFolder tickets, List<UUID> ids) {
        try {
            tickets.delete(ids);
        } catch (IOException _) {
            // They are asked about again, and expire.
        }
    }

    private Optional<Stored> take(TicketFolder tickets, Backend backend, UUID id) {
        try {
            return tickets.take(id, in -> new Stored(Ledger.readOffline(terms(), in), delphi.readTicket(backend, in)));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
