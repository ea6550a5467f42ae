package leafveil.protocol.delphi.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import leafveil.protocol.api.cost.MeteredChannel;
import leafveil.protocol.api.cost.StepCosts;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.api.ticket.TicketCensus;
import leafveil.protocol.api.ticket.TicketFolder;
import leafveil.protocol.api.ticket.TicketStock;
import leafveil.protocol.delphi.DelphiRequest;
import leafveil.protocol.delphi.circuits.Backend;

/** The client's tickets on disk for one model and back end. Tickets only save time, so an unreadable one is skipped. */
final class StoredTickets {
    /** A ticket, with the measurements of the offline phase that made it. */
    record Entry(StepCosts offline, ClientTicket ticket) {}

    private final TicketFolder folder;
    private final DelphiClient client;
    private final DelphiCost cost;

    StoredTickets(TicketStock stock, DelphiClient client, Backend backend) {
        this.client = client;
        cost = new DelphiCost(client.executionPlan().spec(), backend);
        folder = stock.folderFor(cost.spec().encode(), backend.toString());
    }

    /** Oldest first. */
    List<UUID> ids() {
        try {
            return folder.ids();
        } catch (IOException _) {
            return List.of();
        }
    }

    /** A failure is unchecked, so that it is not taken for the connection's. */
    void put(UUID id, Entry entry) {
        try {
            folder.put(id, out -> {
                cost.writeOffline(entry.offline, out);
                entry.ticket.moveTo(out);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Optional<Entry> take(UUID id) {
        try {
            return folder.take(id, in -> new Entry(cost.readOffline(in), client.readTicket(cost.backend(), in)));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Asks in one request which tickets the server still has, and deletes the others. */
    TicketCensus dropStale(MeteredChannel channel) throws IOException {
        List<UUID> ids = ids().stream().limit(TicketCensus.MAX_IDS).toList();
        Request request = new DelphiRequest(Request.Kind.CENSUS, cost.backend()).encode();
        TicketCensus census = channel.asSetUp(() -> TicketCensus.ask(channel, request, ids));
        try {
            folder.delete(ids.stream().filter(id -> !census.live().contains(id)).toList());
        } catch (IOException _) {
            // The next census finds them again, and they expire.
        }
        return census;
    }
}
