package leafveil.inference.activation;

import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import leafveil.crypto.circuit.Circuit;
import leafveil.crypto.circuit.ClampedSum;
import leafveil.crypto.circuit.Largest;
import leafveil.crypto.garbling.Batch;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Plan;
import leafveil.models.plan.Stage;

/** The activations of a stage, from index {@code first} on, that are garbled as one batch. */
record Slice(Stage stage, int first, Batch batch) {
    /** Enough to hide the cost of a call to AES, while a gate's wires stay in the first-level cache. */
    private static final int LANES = 256;

    /** Bounds the labels that the server holds before it garbles. */
    private static final int OPERANDS_PER_ROUND_TRIP = 64;

    /** All slices of a stage, grouped by offline round trip. The last stage has none. */
    static List<List<Slice>> roundTrips(Plan plan, int index) {
        Stage stage = plan.stages().get(index);
        int shareBits = plan.shareBits(index + 1);
        int size = stage.shape().size();
        return circuit(stage.ringBits(), stage.activation()).stream()
                .flatMap(circuit -> IntStream.iterate(0, first -> first < size, first -> first + LANES)
                        .mapToObj(first ->
                                new Slice(stage, first, new Batch(circuit, Math.min(LANES, size - first), shareBits))))
                .gather(Gatherers.windowFixed(
                        Math.ceilDiv(OPERANDS_PER_ROUND_TRIP, stage.activation().window())))
                .toList();
    }

    static List<Slice> all(Plan plan, int index) {
        return roundTrips(plan, index).stream().flatMap(List::stream).toList();
    }

    private static Optional<Circuit> circuit(int ringBits, Activation activation) {
        return switch (activation) {
            case Activation.Relu relu -> Optional.of(new ClampedSum(ringBits, relu.shift(), relu.bits()));
            case Activation.MaxPool pool ->
                circuit(ringBits, pool.relu()).map(relu -> new Largest(relu, pool.window()));
            case Activation.None _ -> Optional.empty();
        };
    }

    int lanes() {
        return batch.lanes();
    }

    /** The width of each sum. */
    int bits() {
        return stage.ringBits();
    }

    /** How many sums a lane reads. */
    int operands() {
        return stage.activation().window();
    }

    /** A party's shares of those sums, by operand and then by lane. */
    int[][] of(int[] sums) {
        int[][] values = new int[operands()][lanes()];
        for (int operand = 0; operand < values.length; operand++) {
            for (int lane = 0; lane < lanes(); lane++) {
                values[operand][lane] = sums[stage.activation().sumAt(first + lane, operand)];
            }
        }
        return values;
    }
}
