package leafveil.server.company;

/**
 * How many requests an account may make in one clock minute, and how many diagnoses it may start or prepare in a UTC day.
 *
 * @param trusted whether it may make requests that cannot be checked
 */
public record Limits(int perMinute, int perDay, boolean trusted) {
    public static final Limits DEFAULT = new Limits(60, 200, false);

    public Limits {
        if (perMinute < 1 || perDay < 1) {
            throw new IllegalArgumentException("a limit must be 1 or more");
        }
    }
}
