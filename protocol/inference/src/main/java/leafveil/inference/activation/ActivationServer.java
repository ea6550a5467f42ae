package leafveil.inference.activation;

import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.ot.OtSender;
import leafveil.inference.Pipeline;
import leafveil.inference.ticket.ServerTicket;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Plan;

/** The server's half: it garbles ahead, and sends the labels of its share once that is known. */
public final class ActivationServer {
    private final Channel channel;
    private final Plan plan;

    public ActivationServer(Channel channel, Plan plan) {
        this.channel = channel;
        this.plan = plan;
    }

    /** A bound on the memory for one round trip's labels, and for the batches that are being garbled. */
    public static long workingBytes(Plan plan, int stage) {
        return Slice.roundTrips(plan, stage).stream()
                .findFirst()
                .map(slices -> (long) slices.size() * slices.getFirst().batch().inputBytes()
                        + (long) Pipeline.MOST_HELD * slices.getFirst().batch().garbledBytes())
                .orElse(0L);
    }

    /** Offline: the server's share of the stage's activations, which garbling fixes before there is a photo. */
    public int[] prepare(OtSender transfers, ServerTicket ticket, int stage) throws IOException {
        IntBuffer outputs = IntBuffer.allocate(plan.shapeOf(stage + 1).size());
        for (List<Slice> slices : Slice.roundTrips(plan, stage)) {
            garble(transfers, ticket, stage, slices, outputs);
        }
        return outputs.array();
    }

    /** Online, given the server's share of the stage's sums. */
    public void evaluate(ServerTicket ticket, int stage, int[] share) throws IOException {
        sendLabels(ticket, stage, Slice.all(plan, stage), share);
    }

    /** Both at once, one round trip's circuits at a time. */
    public int[] stream(OtSender transfers, ServerTicket ticket, int stage, int[] share) throws IOException {
        IntBuffer outputs = IntBuffer.allocate(plan.shapeOf(stage + 1).size());
        for (List<Slice> slices : Slice.roundTrips(plan, stage)) {
            garble(transfers, ticket, stage, slices, outputs);
            sendLabels(ticket, stage, slices, share);
        }
        return outputs.array();
    }

    private void garble(OtSender transfers, ServerTicket ticket, int stage, List<Slice> slices, IntBuffer outputs)
            throws IOException {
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
            outputs.put(garbled.shares());
        });
        for (Slice slice : slices) {
            List<long[]> labels = clientLabels.removeFirst();
            garblings.add(() ->
                    Garbler.garble(slice.batch(), ticket.delta(), ticket.labelSeed(stage, slice.first()), labels));
        }
        garblings.finish();
    }

    private void sendLabels(ServerTicket ticket, int stage, List<Slice> slices, int[] share) throws IOException {
        channel.begin(Step.EVALUATE, stage);
        for (Slice slice : slices) {
            channel.send(Garbler.encode(
                    slice.batch(), ticket.delta(), ticket.labelSeed(stage, slice.first()), slice.of(share)));
        }
    }
}
