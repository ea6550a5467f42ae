package leafveil.classroom.primitives;

import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.circuit.Circuit;
import leafveil.crypto.circuit.Gates;

/** Wraps a circuit, and records the labels of its inputs and of each AND gate's output. */
final class LabelRecorder implements Circuit {
    final List<WireLabel> labels = new ArrayList<>();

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
        left.forEach(this::noted);
        right.forEach(this::noted);
        var watched = new Gates<W>() {
            @Override
            public W xor(W a, W b) {
                return gates.xor(a, b);
            }

            @Override
            public W and(W a, W b) {
                return noted(gates.and(a, b));
            }

            @Override
            public W not(W a) {
                return gates.not(a);
            }
        };
        return circuit.apply(watched, left, right);
    }

    /** Wires that only count gates have no label. */
    private <W> W noted(W wire) {
        if (wire instanceof long[] label) {
            labels.add(WireLabel.of(label));
        }
        return wire;
    }
}
