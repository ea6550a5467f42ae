package leafveil.protocol.api.ticket;

/**
 * The state of a model's tickets.
 *
 * @param fitsInMemory false for a model that is too large for them
 * @param diskBytes one ticket's size here
 * @param trafficBytes what making one transfers, to within a few percent
 * @param leftToday how many more the account may make today
 * @param room how many more the server would keep
 */
public record TicketStatus(
        boolean fitsInMemory, int ready, long diskBytes, long trafficBytes, int leftToday, int room) {
    /** The most that can be asked for at once. */
    public static final int MAX_COUNT = 1000;
}
