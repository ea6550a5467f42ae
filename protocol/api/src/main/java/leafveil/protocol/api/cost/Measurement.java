package leafveil.protocol.api.cost;

import java.util.Comparator;
import java.util.List;

/** Wall time at the client, the bytes that it sent and received, and the round trips. */
public record Measurement(double seconds, long sent, long received, int rounds) {
    public static final Measurement NOTHING = time(0);

    public static Measurement time(double seconds) {
        return new Measurement(seconds, 0, 0, 0);
    }

    /** Both directions. */
    public long bytes() {
        return sent + received;
    }

    public Measurement plus(Measurement other) {
        return new Measurement(
                seconds + other.seconds, sent + other.sent, received + other.received, rounds + other.rounds);
    }

    /** The run of median time. Rounds are the same in every run, and bytes nearly so. */
    public static Measurement median(List<Measurement> runs) {
        List<Measurement> sorted = runs.stream()
                .sorted(Comparator.comparingDouble(Measurement::seconds))
                .toList();
        Measurement upper = sorted.get(sorted.size() / 2);
        return new Measurement(
                (sorted.get((sorted.size() - 1) / 2).seconds + upper.seconds) / 2,
                upper.sent,
                upper.received,
                upper.rounds);
    }
}
