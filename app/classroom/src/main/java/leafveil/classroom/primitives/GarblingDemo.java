package leafveil.classroom.primitives;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import leafveil.classroom.session.InMemoryChannel;
import leafveil.crypto.Delta;
import leafveil.crypto.Prg;
import leafveil.crypto.circuit.Circuit;
import leafveil.crypto.circuit.CircuitBatch;
import leafveil.crypto.circuit.GateCount;
import leafveil.crypto.circuit.Gates;
import leafveil.crypto.circuit.ReluCircuit;
import leafveil.crypto.garbling.CheckFactors;
import leafveil.crypto.garbling.Evaluator;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtReceiver;
import leafveil.crypto.ot.OtSender;

/** Both ends of the protocol's oblivious transfer and garbling, for one small circuit at a time. */
public final class GarblingDemo {
    public static final ReluCircuit RELU = new ReluCircuit(10, 0, 3, 5);

    /** The wires that make up one value. Only the ReLU has a sum and a range. */
    public enum Port {
        COMPANY,
        FARMER,
        SUM,
        OUT_OF_RANGE,
        OUTPUT
    }

    /** A wire's two labels, which the company has, and the one that the farmer has. */
    public record Wire(WireLabel zero, WireLabel one, WireLabel held) {
        /** The wire's bit, which takes both parties' views to tell. */
        public int value() {
            return List.of(zero, one).indexOf(held);
        }
    }

    /**
     * A circuit that was garbled and evaluated.
     *
     * @param rows the first AND gate's two rows
     * @param output as the farmer decoded it
     */
    public record Run(Map<Port, List<Wire>> ports, List<WireLabel> rows, int output, int andGates, int bytes) {
        /** From the least significant up. */
        public List<Wire> wires(Port port) {
            return Objects.requireNonNull(ports.get(port));
        }

        /** The unsigned number on some wires. */
        public int value(Port port) {
            return wires(port).reversed().stream().mapToInt(Wire::value).reduce(0, (high, bit) -> 2 * high + bit);
        }
    }

    private record And(int inputBits, int outputBits) implements Circuit {
        @Override
        public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
            return List.of(gates.and(left.getFirst(), right.getFirst()));
        }
    }

    /** One garbling. It can be evaluated again on other inputs, which no real party may do. */
    private final class Garbling {
        private final Circuit circuit;
        private final LabelRecorder zeros;
        private final CircuitBatch batch;
        private final byte[] seed = Prg.freshSeed();
        private final Garbler.Garbled garbled;

        Garbling(Circuit circuit, List<long[]> farmerZeros) {
            this.circuit = circuit;
            zeros = new LabelRecorder(circuit);
            batch = new CircuitBatch(zeros, 1, CircuitBatch.OPEN);
            garbled = Garbler.garble(batch, delta, seed, farmerZeros, CheckFactors.zero(1));
        }

        Run evaluate(int companyValue, List<long[]> farmerLabels) {
            var held = new LabelRecorder(circuit);
            int[] colours = Evaluator.evaluate(
                            new CircuitBatch(held, 1, CircuitBatch.OPEN),
                            garbled.message(),
                            Garbler.encode(batch, delta, seed, new long[] {companyValue}),
                            farmerLabels)
                    .shares();
            Map<Port, List<Wire>> ports = new EnumMap<>(Port.class);
            zeros.labels.forEach(
                    (port, labels) -> ports.put(port, wires(labels, Objects.requireNonNull(held.labels.get(port)))));
            return new Run(
                    ports,
                    List.of(WireLabel.at(garbled.message(), 1), WireLabel.at(garbled.message(), 2)),
                    IntStream.range(0, colours.length)
                            .map(bit -> (colours[bit] ^ garbled.shares()[bit]) << bit)
                            .sum(),
                    GateCount.of(circuit).andGates(),
                    garbled.message().length);
        }

        private List<Wire> wires(List<WireLabel> zero, List<WireLabel> held) {
            var offset = new WireLabel(delta.low(), delta.high());
            return IntStream.range(0, zero.size())
                    .mapToObj(i -> new Wire(zero.get(i), zero.get(i).xor(offset), held.get(i)))
                    .toList();
        }
    }

    private final Delta delta = Delta.generate();
    private final OtReceiver receiver;
    private final OtSender sender;

    public GarblingDemo() throws IOException {
        InMemoryChannel.Ends ends = InMemoryChannel.watchedBy(_ -> {});
        var offer = new BaseOt.Offer();
        var choice = new BaseOt.Choice(delta, offer.message());
        receiver = new OtReceiver(ends.client(), offer.complete(choice.message()));
        sender = new OtSender(ends.server(), delta, choice.complete());
    }

    /** One AND gate, evaluated on each row of its truth table: twice the company's bit, plus the farmer's. */
    public List<Run> and() {
        long[] zero = Prg.fresh().longs(2);
        long[] one = {zero[0] ^ delta.low(), zero[1] ^ delta.high()};
        var garbling = new Garbling(new And(1, 1), List.of(zero.clone()));
        return IntStream.range(0, 4)
                .mapToObj(row -> garbling.evaluate(row / 2, List.of((row % 2 == 0 ? zero : one).clone())))
                .toList();
    }

    /** Splits a sum into fresh shares, transfers the farmer's labels, and runs {@link #RELU}. */
    public synchronized Run relu(int sum) {
        int bits = RELU.inputBits();
        int farmer = Math.floorMod(Prg.fresh().ints(1)[0], 1 << bits);
        OtReceiver.Extension extension = receiver.extend(bits, new long[] {farmer});
        return new Garbling(RELU, sender.extend(extension.message(), 1, bits))
                .evaluate(Math.floorMod(sum - farmer, 1 << bits), extension.labels());
    }
}
