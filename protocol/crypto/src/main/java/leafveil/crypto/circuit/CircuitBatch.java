package leafveil.crypto.circuit;

/**
 * Many copies of one circuit. Each one's output ends as two additive shares modulo 2^{@code shareBits}, or, with
 * {@link #OPEN}, as bits that only the client learns: by output wire, and then by lane.
 */
public record CircuitBatch(Circuit circuit, int lanes, int shareBits) {
    public static final int OPEN = 0;

    public boolean opens() {
        return shareBits == OPEN;
    }

    /** The number of a party's output shares: one for each lane, or for each bit that is opened. */
    public int outputs() {
        return opens() ? lanes * circuit.outputBits() : lanes;
    }

    public int outputShareBits() {
        return opens() ? 1 : shareBits;
    }

    public CircuitBatch withLanes(int count) {
        return new CircuitBatch(circuit, count, shareBits);
    }
}
