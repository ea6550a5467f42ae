package leafveil.protocol.delphi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import leafveil.crypto.InvalidMessageException;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.WireCode;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.delphi.circuits.Backend;

/** A request with DELPHI's parameters. Only PREPARE and SPEND name a ticket. */
public record DelphiRequest(Request.Kind kind, Backend backend, Optional<UUID> ticket) {
    private static final int ID_BYTES = 2 * Long.BYTES;

    public DelphiRequest(Request.Kind kind, Backend backend) {
        this(kind, backend, Optional.empty());
    }

    public DelphiRequest(Request.Kind kind, Backend backend, UUID ticket) {
        this(kind, backend, Optional.of(ticket));
    }

    public static DelphiRequest decode(Request request) throws InvalidMessageException {
        boolean namesTicket = request.kind() == Request.Kind.PREPARE || request.kind() == Request.Kind.SPEND;
        if (request.parameters().length != 1 + (namesTicket ? ID_BYTES : 0)) {
            throw new InvalidMessageException("a request of a wrong length");
        }
        ByteBuffer in = ByteBuffer.wrap(request.parameters());
        return new DelphiRequest(
                request.kind(),
                WireCode.decode(Backend.class, in.get(), "a back end"),
                namesTicket ? Optional.of(new UUID(in.getLong(), in.getLong())) : Optional.empty());
    }

    public Request encode() {
        ByteBuffer out =
                ByteBuffer.allocate(1 + (ticket.isPresent() ? ID_BYTES : 0)).put((byte) backend.code());
        ticket.ifPresent(id -> out.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits()));
        return new Request(kind, out.array());
    }

    public void send(Channel channel) throws IOException {
        encode().send(channel);
    }
}
