package leafveil.inference.cost;

import java.util.Comparator;
import java.util.List;

/** Wall time at the client, the bytes that it sent and received, and the round trips. */
public record Spent(double seconds, long sent, long received, int rounds) {
    public static final Spent NOTHING = time(0);

    public static Spent time(double seconds) {
        return new Spent(seconds, 0, 0, 0);
    }

    /** Both directions. */
    public long bytes() {
        return sent + received;
    }

    public Spent plus(Spent other) {
        return new Spent(seconds + other.seconds, sent + other.sent, received + other.received, rounds + other.rounds);
    }

    /** The run of median time. Rounds are the same in every run, and bytes nearly so. */
    public static Spent median(List<Spent> runs) {
        List<Spent> sorted =
                runs.stream().sorted(Comparator.comparingDouble(Spent::seconds)).toList();
        Spent upper = sorted.get(sorted.size() / 2);
        return new Spent(
                (sorted.get((sorted.size() - 1) / 2).seconds + upper.seconds) / 2,
                upper.sent,
                upper.received,
                upper.rounds);
    }
}
