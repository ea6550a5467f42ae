package leafveil.crypto.circuit;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Many copies of one circuit. Each one's output ends as two additive shares modulo 2^{@code shareBits}, or, with
 * {@link #OPEN}, as bits that only the client learns: by output wire, and then by lane.
 */
public record CircuitBatch(Circuit circuit, int lanes, int shareBits) {
    public static final int OPEN = 0;

    private static final Map<Circuit, Integer> AND_GATES = Collections.synchronizedMap(new WeakHashMap<>());

    public boolean opens() {
        return shareBits == OPEN;
    }

    /** In each lane, when garbled. */
    public int andGates() {
        return AND_GATES.computeIfAbsent(circuit, Circuit::andGates);
    }

    public CircuitBatch withLanes(int count) {
        return new CircuitBatch(circuit, count, shareBits);
    }
}
