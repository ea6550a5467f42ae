package leafveil.inference.activation;

import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import leafveil.crypto.Delta;
import leafveil.crypto.Prg;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtSender;
import leafveil.inference.Pipeline;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Plan;

/** The server's half: it garbles ahead, and sends the labels of its share once that is known. */
public final class ActivationServer {
    /** What the server keeps of a garbled stage. */
    public static final class Prepared {
        private final Queue<Map.Entry<Slice, byte[]>> inputSeeds = new ArrayDeque<>();
        private final IntBuffer outputShare;

        private Prepared(int activations) {
            outputShare = IntBuffer.allocate(activations);
        }
    }

    private final Channel channel;
    private final Plan plan;
    private final Delta delta = Delta.generate();
    private final OtSender transfers;

    public ActivationServer(Channel channel, Plan plan) throws IOException {
        this.channel = channel;
        this.plan = plan;
        var choice = new BaseOt.Choice(delta, channel.receive(BaseOt.OFFER_BYTES));
        channel.send(choice.message());
        transfers = choice.complete();
    }

    /** Offline. */
    public Prepared prepare(int stage) throws IOException {
        var prepared = new Prepared(plan.shapeOf(stage + 1).size());
        for (List<Slice> slices : Slice.roundTrips(plan, stage)) {
            garble(stage, slices, prepared);
        }
        return prepared;
    }

    /** Online, given the server's share of the stage's sums: its share of the activations. */
    public int[] evaluate(int stage, Prepared prepared, int[] share) throws IOException {
        channel.begin(Step.EVALUATE, stage);
        while (!prepared.inputSeeds.isEmpty()) {
            Map.Entry<Slice, byte[]> next = prepared.inputSeeds.remove();
            Slice slice = next.getKey();
            channel.send(Garbler.encode(slice.batch(), delta, next.getValue(), slice.of(share)));
        }
        return prepared.outputShare.array();
    }

    /** Both at once, one round trip's circuits at a time. */
    public int[] stream(int stage, int[] share) throws IOException {
        var prepared = new Prepared(plan.shapeOf(stage + 1).size());
        for (List<Slice> slices : Slice.roundTrips(plan, stage)) {
            garble(stage, slices, prepared);
            evaluate(stage, prepared, share);
        }
        return prepared.outputShare.array();
    }

    private void garble(int stage, List<Slice> slices, Prepared prepared) throws IOException {
        channel.begin(Step.TRANSFER_LABELS, stage);
        List<List<long[]>> clientLabels = new ArrayList<>();
        for (Slice slice : slices) {
            clientLabels.add(new ArrayList<>());
            for (int operand = 0; operand < slice.operands(); operand++) {
                byte[] message = channel.receive(OtSender.messageBytes(slice.lanes(), slice.bits()));
                clientLabels.getLast().addAll(transfers.extend(message, slice.lanes(), slice.bits()));
            }
        }
        channel.begin(Step.GARBLE, stage);
        var garblings = new Pipeline<Garbler.Garbled>(garbled -> {
            channel.send(garbled.message());
            prepared.outputShare.put(garbled.shares());
        });
        for (Slice slice : slices) {
            byte[] seed = Prg.freshSeed();
            List<long[]> labels = clientLabels.removeFirst();
            prepared.inputSeeds.add(Map.entry(slice, seed));
            garblings.add(() -> Garbler.garble(slice.batch(), delta, seed, labels));
        }
        garblings.finish();
    }
}
