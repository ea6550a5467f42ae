package leafveil.protocol.api.ticket;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.session.Request;

/**
 * Which of a client's tickets the server still has, and how many more it would take.
 *
 * @param leftToday by the account's quota
 * @param room by the account's space
 */
public record TicketCensus(Set<UUID> live, int leftToday, int room) {
    public static final int MAX_IDS = 1 << 15;

    private static final int ID_BYTES = 2 * Long.BYTES;

    /** The client's side. */
    public static TicketCensus ask(Channel channel, Request census, List<UUID> ids) throws IOException {
        census.send(channel);
        ByteBuffer question = ByteBuffer.allocate(ids.size() * ID_BYTES);
        ids.forEach(id -> question.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits()));
        channel.sendValues(new int[] {ids.size()}, Short.SIZE);
        channel.send(question.array());
        ByteBuffer answer = ByteBuffer.wrap(channel.receive(ids.size() + 2 * Integer.BYTES));
        Set<UUID> live = new HashSet<>();
        for (UUID id : ids) {
            if (answer.get() != 0) {
                live.add(id);
            }
        }
        return new TicketCensus(live, answer.getInt(), answer.getInt());
    }

    /** The server's side. {@code storedId} gives a ticket's name in the store, and one ticket takes {@code ticketBytes}. */
    public static void answer(Channel channel, TicketStore.Stock stock, UnaryOperator<UUID> storedId, long ticketBytes)
            throws IOException {
        Request.accept(channel);
        int count = channel.receiveValues(1, Short.SIZE)[0];
        ByteBuffer question = ByteBuffer.wrap(channel.receive(count * ID_BYTES));
        ByteBuffer answer = ByteBuffer.allocate(count + 2 * Integer.BYTES);
        int live = 0;
        while (question.hasRemaining()) {
            int known = stock.ids().contains(storedId.apply(new UUID(question.getLong(), question.getLong()))) ? 1 : 0;
            answer.put((byte) known);
            live += known;
        }
        int room = Math.clamp(stock.spaceBytes() / ticketBytes - live, 0, Integer.MAX_VALUE);
        channel.send(answer.putInt(stock.leftToday()).putInt(room).array());
    }
}
