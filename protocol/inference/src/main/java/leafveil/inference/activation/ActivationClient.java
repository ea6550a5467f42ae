package leafveil.inference.activation;

import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.garbling.Batch;
import leafveil.crypto.garbling.Evaluator;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtReceiver;
import leafveil.inference.Pipeline;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Plan;

/** The client's half: it gets the labels of its share unseen, and evaluates. */
public final class ActivationClient {
    /** One batch's garbled circuits, with the client's inputs in place. */
    public static final class Prepared {
        private final Batch batch;
        private final List<long[]> labels;
        private final byte[] garbled;

        private Prepared(Batch batch, List<long[]> labels, byte[] garbled) {
            this.batch = batch;
            this.labels = labels;
            this.garbled = garbled;
        }
    }

    private final Channel channel;
    private final Plan plan;
    private final OtReceiver transfers;

    public ActivationClient(Channel channel, Plan plan) throws IOException {
        this.channel = channel;
        this.plan = plan;
        var offer = new BaseOt.Offer();
        channel.send(offer.message());
        transfers = offer.complete(channel.receive(BaseOt.CHOICES_BYTES));
    }

    /** The memory that a plan's prepared circuits take. */
    public static long preparedBytes(Plan plan) {
        long bytes = 0;
        for (int stage = 0; stage < plan.stages().size(); stage++) {
            bytes += Slice.roundTrips(plan, stage).stream()
                    .flatMap(List::stream)
                    .mapToLong(slice ->
                            (long) slice.batch().garbledBytes() + slice.batch().inputBytes())
                    .sum();
        }
        return bytes;
    }

    /** Offline, given the client's share of the stage's sums. */
    public List<Prepared> prepare(int stage, int[] share) throws IOException {
        List<Prepared> prepared = new ArrayList<>();
        for (List<Slice> slices : Slice.roundTrips(plan, stage)) {
            prepared.addAll(prepare(stage, slices, share));
        }
        return prepared;
    }

    /** Online: the client's share of the stage's activations. */
    public int[] evaluate(int stage, List<Prepared> prepared) throws IOException {
        IntBuffer outputs = IntBuffer.allocate(plan.shapeOf(stage + 1).size());
        evaluate(stage, prepared, outputs);
        return outputs.array();
    }

    /** Both at once, holding one round trip's circuits at a time. */
    public int[] stream(int stage, int[] share) throws IOException {
        IntBuffer outputs = IntBuffer.allocate(plan.shapeOf(stage + 1).size());
        for (List<Slice> slices : Slice.roundTrips(plan, stage)) {
            evaluate(stage, prepare(stage, slices, share), outputs);
        }
        return outputs.array();
    }

    private List<Prepared> prepare(int stage, List<Slice> slices, int[] share) throws IOException {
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
        List<Prepared> prepared = new ArrayList<>();
        for (Slice slice : slices) {
            prepared.add(new Prepared(
                    slice.batch(),
                    labels.removeFirst(),
                    channel.receive(slice.batch().garbledBytes())));
        }
        return prepared;
    }

    private void evaluate(int stage, List<Prepared> prepared, IntBuffer outputs) throws IOException {
        channel.begin(Step.EVALUATE, stage);
        var evaluations = new Pipeline<int[]>(outputs::put);
        for (Prepared each : prepared) {
            byte[] serverLabels = channel.receive(each.batch.inputBytes());
            evaluations.add(() -> Evaluator.evaluate(each.batch, each.garbled, serverLabels, each.labels));
        }
        evaluations.finish();
    }
}
