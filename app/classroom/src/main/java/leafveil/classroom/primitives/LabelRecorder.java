package leafveil.classroom.primitives;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import leafveil.crypto.circuit.Circuit;
import leafveil.crypto.circuit.Gates;

/** Wraps a circuit, and records the labels on the wires that have a meaning. */
final class LabelRecorder implements Circuit {
    final Map<GarblingDemo.Port, List<WireLabel>> labels = new EnumMap<>(GarblingDemo.Port.class);

    private final Circuit circuit;

    LabelRecorder(Circuit circuit) {
        this.circuit = circuit;
    }

    @Override
    public int inputBits() {
        return circuit.inputBits();
    }

    @Override
    public int outputBits() {
        return circuit.outputBits();
    }

    @Override
    public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
        record(GarblingDemo.Port.COMPANY, left);
        record(GarblingDemo.Port.FARMER, right);
        var watched = new Gates<W>() {
            @Override
            public W xor(W a, W b) {
                return gates.xor(a, b);
            }

            @Override
            public W and(W a, W b) {
                return gates.and(a, b);
            }

            @Override
            public W not(W a) {
                return gates.not(a);
            }

            @Override
            public void reconstructed(List<W> bits) {
                record(GarblingDemo.Port.SUM, bits);
            }

            // The outermost call ends last, so its wire is the one that stays.
            @Override
            public W any(List<W> wires) {
                W any = Gates.super.any(wires);
                record(GarblingDemo.Port.OUT_OF_RANGE, List.of(any));
                return any;
            }
        };
        List<W> outputs = circuit.apply(watched, left, right);
        record(GarblingDemo.Port.OUTPUT, outputs);
        return outputs;
    }

    /** Wires that only count gates have no label. */
    private void record(GarblingDemo.Port port, List<?> wires) {
        if (wires.getFirst() instanceof long[]) {
            labels.put(
                    port,
                    wires.stream().map(wire -> WireLabel.of((long[]) wire)).toList());
        }
    }
}
