package leafveil.inference.activation;

import java.io.DataInput;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.garbling.Batch;
import leafveil.crypto.garbling.Evaluator;
import leafveil.crypto.ot.OtReceiver;
import leafveil.inference.Pipeline;
import leafveil.inference.ticket.Garbling;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Plan;

/** The client's half: it gets the labels of its share unseen, and evaluates. */
public final class ActivationClient {
    private final Channel channel;
    private final Plan plan;

    public ActivationClient(Channel channel, Plan plan) {
        this.channel = channel;
        this.plan = plan;
    }

    /** The memory that the plan's prepared circuits take. */
    public long preparedBytes() {
        return IntStream.range(0, plan.stages().size())
                .mapToObj(stage -> Slice.all(plan, stage))
                .flatMap(List::stream)
                .mapToLong(slice ->
                        (long) slice.batch().garbledBytes() + slice.batch().inputBytes())
                .sum();
    }

    /** Offline, given the client's share of the stage's sums. */
    public List<Garbling> prepare(OtReceiver transfers, int stage, int[] share) throws IOException {
        List<Garbling> prepared = new ArrayList<>();
        for (List<Slice> slices : Slice.roundTrips(plan, stage)) {
            prepared.addAll(prepare(transfers, stage, slices, share));
        }
        return prepared;
    }

    /** Online: the client's share of the stage's activations. */
    public int[] evaluate(int stage, List<Garbling> prepared) throws IOException {
        IntBuffer outputs = IntBuffer.allocate(plan.shapeOf(stage + 1).size());
        evaluate(stage, Slice.all(plan, stage), prepared, outputs);
        return outputs.array();
    }

    /** Both at once, holding one round trip's circuits at a time. */
    public int[] stream(OtReceiver transfers, int stage, int[] share) throws IOException {
        IntBuffer outputs = IntBuffer.allocate(plan.shapeOf(stage + 1).size());
        for (List<Slice> slices : Slice.roundTrips(plan, stage)) {
            evaluate(stage, slices, prepare(transfers, stage, slices, share), outputs);
        }
        return outputs.array();
    }

    /** A stage's prepared circuits, from a stored ticket. */
    public List<Garbling> read(int stage, DataInput in) throws IOException {
        List<Garbling> prepared = new ArrayList<>();
        for (Slice slice : Slice.all(plan, stage)) {
            prepared.add(Garbling.read(
                    in,
                    slice.operands() * slice.bits(),
                    slice.lanes(),
                    slice.batch().garbledBytes()));
        }
        return prepared;
    }

    private List<Garbling> prepare(OtReceiver transfers, int stage, List<Slice> slices, int[] share)
            throws IOException {
        channel.begin(Step.TRANSFER_LABELS, stage);
        List<List<long[]>> labels = new ArrayList<>();
        for (Slice slice : slices) {
            labels.add(new ArrayList<>());
            for (int[] operand : slice.of(share)) {
                OtReceiver.Extension extension = transfers.extend(operand, slice.bits());
                channel.send(extension.message());
                labels.getLast().addAll(extension.labels());
            }
        }
        channel.begin(Step.GARBLE, stage);
        List<Garbling> prepared = new ArrayList<>();
        for (Slice slice : slices) {
            prepared.add(new Garbling(
                    labels.removeFirst(), channel.receive(slice.batch().garbledBytes())));
        }
        return prepared;
    }

    private void evaluate(int stage, List<Slice> slices, List<Garbling> prepared, IntBuffer outputs)
            throws IOException {
        channel.begin(Step.EVALUATE, stage);
        var evaluations = new Pipeline<int[]>(outputs::put);
        for (int index = 0; index < slices.size(); index++) {
            Batch batch = slices.get(index).batch();
            Garbling garbling = prepared.get(index);
            byte[] serverLabels = channel.receive(batch.inputBytes());
            evaluations.add(() -> Evaluator.evaluate(batch, garbling.tables(), serverLabels, garbling.labels()));
        }
        evaluations.finish();
    }
}
