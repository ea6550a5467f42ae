package leafveil.crypto.circuit;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** What one lane of a circuit takes when it is garbled: AND gates, and bits of {@link Gates#reconstructed} numbers. */
public record GateCount(int andGates, int reconstructedBits) {
    private static final Map<Circuit, GateCount> COUNTED = Collections.synchronizedMap(new WeakHashMap<>());

    public static GateCount of(Circuit circuit) {
        return COUNTED.computeIfAbsent(circuit, GateCount::count);
    }

    private static GateCount count(Circuit circuit) {
        var counter = new Gates<Boolean>() {
            int ands;
            int bits;

            @Override
            public Boolean xor(Boolean a, Boolean b) {
                return a;
            }

            @Override
            public Boolean and(Boolean a, Boolean b) {
                ands++;
                return a;
            }

            @Override
            public Boolean not(Boolean a) {
                return a;
            }

            @Override
            public void reconstructed(List<Boolean> number) {
                bits += number.size();
            }
        };
        List<Boolean> input = Collections.nCopies(circuit.inputBits(), false);
        circuit.apply(counter, input, input);
        return new GateCount(counter.ands, counter.bits);
    }
}
