package leafveil.classroom.primitives;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.classroom.session.InMemoryChannel;
import leafveil.crypto.Delta;
import leafveil.crypto.Prg;
import leafveil.crypto.circuit.Circuit;
import leafveil.crypto.circuit.CircuitBatch;
import leafveil.crypto.circuit.Gates;
import leafveil.crypto.circuit.ReluCircuit;
import leafveil.crypto.garbling.CheckFactors;
import leafveil.crypto.garbling.Evaluator;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtReceiver;
import leafveil.crypto.ot.OtSender;

/** Both ends of the protocol's oblivious transfer and garbling, for one wire or one circuit at a time. Not thread-safe. */
public final class GarblingDemo {
    public static final ReluCircuit RELU = new ReluCircuit(10, 0, 3, 5);

    /** A wire's two labels, which the company has, and the one that the farmer has. */
    public record Wire(WireLabel zero, WireLabel one, WireLabel held) {
        /** The wire's bit, which takes both parties' views to tell. */
        public int value() {
            return List.of(zero, one).indexOf(held);
        }
    }

    /** One transfer, with the start of the farmer's {@code request}. */
    public record Transfer(Wire wire, WireLabel request, int requestBytes) {}

    /**
     * A circuit that was garbled and evaluated.
     *
     * @param gates the output of each AND gate
     * @param rows the first gate's two rows
     */
    public record Run(
            List<Wire> company, List<Wire> farmer, List<Wire> gates, List<WireLabel> rows, int output, int bytes) {}

    /** A sum in two shares, and its run through {@link #RELU}. */
    public record ReluRun(int companyShare, int farmerShare, Run run) {}

    private record And(int inputBits, int outputBits) implements Circuit {
        @Override
        public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
            return List.of(gates.and(left.getFirst(), right.getFirst()));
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

    public Transfer transfer(int bit) {
        OtReceiver.Extension extension = receiver.extend(1, new long[] {bit});
        WireLabel zero = WireLabel.of(sender.extend(extension.message(), 1, 1).getFirst());
        return new Transfer(
                new Wire(zero, zero.plus(delta), WireLabel.of(extension.labels().getFirst())),
                WireLabel.at(extension.message(), 0),
                extension.message().length);
    }

    public Run and(int companyBit, int farmerBit) {
        return run(new And(1, 1), companyBit, farmerBit);
    }

    public ReluRun relu(int sum) {
        int ring = 1 << RELU.inputBits();
        int farmer = Math.floorMod(Prg.fresh().ints(1)[0], ring);
        int company = Math.floorMod(sum - farmer, ring);
        return new ReluRun(company, farmer, run(RELU, company, farmer));
    }

    private Run run(Circuit circuit, int companyValue, int farmerValue) {
        int bits = circuit.inputBits();
        var garbling = new LabelRecorder(circuit);
        var evaluation = new LabelRecorder(circuit);
        byte[] seed = Prg.freshSeed();
        OtReceiver.Extension extension = receiver.extend(bits, new long[] {farmerValue});
        var batch = new CircuitBatch(garbling, 1, CircuitBatch.OPEN);
        Garbler.Garbled garbled =
                Garbler.garble(batch, delta, seed, sender.extend(extension.message(), 1, bits), CheckFactors.zero(1));
        byte[] tables = garbled.message();
        int[] colours = Evaluator.evaluate(
                        new CircuitBatch(evaluation, 1, CircuitBatch.OPEN),
                        tables,
                        Garbler.encode(batch, delta, seed, new long[] {companyValue}),
                        extension.labels())
                .shares();

        List<Wire> wires = IntStream.range(0, garbling.labels.size())
                .mapToObj(i ->
                        new Wire(garbling.labels.get(i), garbling.labels.get(i).plus(delta), evaluation.labels.get(i)))
                .toList();
        return new Run(
                wires.subList(0, bits),
                wires.subList(bits, 2 * bits),
                wires.subList(2 * bits, wires.size()),
                List.of(WireLabel.at(tables, 1), WireLabel.at(tables, 2)),
                IntStream.range(0, colours.length)
                        .map(bit -> (colours[bit] ^ garbled.shares()[bit]) << bit)
                        .sum(),
                tables.length);
    }
}
