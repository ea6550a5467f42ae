package leafveil.inference.wire;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import leafveil.crypto.InvalidMessageException;

/** What a client asks for next, and the ticket that it concerns. Nothing more is sent until the server has answered. */
public record Request(Kind kind, Backend backend, UUID ticket) {
    private static final int BYTES = 2 + 2 * Long.BYTES;

    public enum Kind {
        /** Both phases. */
        DIAGNOSE,
        /** Both phases, interleaved. */
        STREAM,
        /** The offline phase, to be kept as a ticket. */
        PREPARE,
        /** The online phase of a ticket. */
        SPEND,
        /** Nothing but the answer, to time a round trip with. */
        PING,
        /** Bytes to time the link with. */
        PROBE,
        /** Which tickets are still good. */
        CENSUS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Request fresh(Kind kind, Backend backend) {
        return new Request(kind, backend, UUID.randomUUID());
    }

    /** Throws a {@link ServerException} unless the server takes it on. */
    public void send(Channel channel) throws IOException {
        channel.begin(Step.REQUEST, 0);
        channel.send(ByteBuffer.allocate(BYTES)
                .put((byte) List.of(Kind.values()).indexOf(kind))
                .put((byte) List.of(Backend.values()).indexOf(backend))
                .putLong(ticket.getMostSignificantBits())
                .putLong(ticket.getLeastSignificantBits())
                .array());
        Trouble.check(channel.receive(1)[0]);
    }

    public static Request receive(Channel channel) throws IOException {
        channel.begin(Step.REQUEST, 0);
        ByteBuffer message = ByteBuffer.wrap(channel.receive(BYTES));
        int kind = Byte.toUnsignedInt(message.get());
        int backend = Byte.toUnsignedInt(message.get());
        if (kind >= Kind.values().length || backend >= Backend.values().length) {
            throw new InvalidMessageException("a request of an unknown kind");
        }
        return new Request(
                List.of(Kind.values()).get(kind),
                List.of(Backend.values()).get(backend),
                new UUID(message.getLong(), message.getLong()));
    }

    public static void accept(Channel channel) throws IOException {
        channel.send(new byte[] {Trouble.NONE});
    }

    public static void refuse(Channel channel, Trouble trouble) throws IOException {
        channel.send(new byte[] {trouble.code()});
    }
}
