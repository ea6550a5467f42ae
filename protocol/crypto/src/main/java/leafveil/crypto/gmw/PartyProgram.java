package leafveil.crypto.gmw;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What one party computes, sends and receives, round by round. Each step falls in the earliest round that it can. */
final class PartyProgram {
    /** A bit that the party holds from some round on. */
    record Bit(int slot, int round) {}

    /** Slots: in fours for the steps {@code a = b ^ (c & d)}, then those to send, then those to receive. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Round(int[] steps, int[] sent, int[] received) {}

    private record Draft(IntStream.Builder steps, IntStream.Builder sent, IntStream.Builder received) {}

    static final Bit ZERO = new Bit(0, 0);
    static final Bit ONE = new Bit(1, 0);

    private final List<Draft> drafts = new ArrayList<>();
    private int slots = 2;

    /** Allocates a slot for an input or a pad. */
    Bit given() {
        return new Bit(slots++, 0);
    }

    Bit xor(Bit a, Bit b) {
        return a.equals(b) ? ZERO : a.equals(ZERO) ? b : xorAnd(a, b, ONE);
    }

    /** {@code a ^ (b & c)}. */
    Bit xorAnd(Bit a, Bit b, Bit c) {
        if (b.equals(ZERO) || c.equals(ZERO)) {
            return a;
        }
        if (a.equals(ZERO) && (b.equals(ONE) || c.equals(ONE))) {
            return b.equals(ONE) ? c : b;
        }
        var result = new Bit(slots++, Math.max(a.round, Math.max(b.round, c.round)));
        draft(result.round).steps.add(result.slot).add(a.slot).add(b.slot).add(c.slot);
        return result;
    }

    /** Sends a bit, and returns it as the other party holds it a round later. */
    Bit tell(PartyProgram other, Bit bit) {
        var heard = new Bit(other.slots++, bit.round + 1);
        draft(bit.round).sent.add(bit.slot);
        other.draft(bit.round).received.add(heard.slot);
        return heard;
    }

    int slots() {
        return slots;
    }

    /** The finished rounds. Nothing may be added afterwards. */
    List<Round> rounds() {
        return drafts.stream()
                .map(draft -> new Round(
                        draft.steps.build().toArray(),
                        draft.sent.build().toArray(),
                        draft.received.build().toArray()))
                .toList();
    }

    private Draft draft(int round) {
        while (drafts.size() <= round) {
            drafts.add(new Draft(IntStream.builder(), IntStream.builder(), IntStream.builder()));
        }
        return drafts.get(round);
    }
}
