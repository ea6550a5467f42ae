package leafveil.inference;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;
import leafveil.inference.activation.ActivationClient;
import leafveil.inference.linear.LinearClient;
import leafveil.inference.linear.Packing;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Plan;
import leafveil.models.plan.PlanCodec;

/** The party with the photo. It is of no use after a failure. */
public final class DelphiClient {
    /** One finished offline phase. It can be spent once: a second use would show the difference of two photos. */
    public static final class Ticket {
        final List<int[]> masks = new ArrayList<>();
        private final List<List<ActivationClient.Prepared>> circuits = new ArrayList<>();
        private int[] scoreShare = new int[0];
        private boolean spent;

        private Ticket() {}
    }

    private final Channel channel;
    private final Plan plan;
    private final List<Packing> packings;
    private final LinearClient linear;
    private final ActivationClient activation;
    private final boolean streams;

    /** Sets up a connection. A model whose circuits would fill over half the heap is streamed. */
    public DelphiClient(Channel channel) throws IOException {
        this(channel, Runtime.getRuntime().maxMemory() / 2);
    }

    DelphiClient(Channel channel, long circuitBytes) throws IOException {
        this.channel = channel;
        channel.begin(Step.SET_UP, 0);
        plan = receivePlan(channel);
        streams = ActivationClient.preparedBytes(plan) > circuitBytes;
        channel.sendValues(new int[] {streams ? 1 : 0}, 1);
        linear = new LinearClient(channel);
        activation = new ActivationClient(channel, plan);
        packings = plan.stages().stream().map(Packing::new).toList();
    }

    public Plan plan() {
        return plan;
    }

    /** One whole diagnosis: the class scores for an input. */
    public int[] classify(int[] input) throws IOException {
        return streams ? stream(input) : online(offline(), input);
    }

    /** All the work that needs no photo. */
    public Ticket offline() throws IOException {
        if (streams) {
            throw new IllegalStateException("the model's circuits are too large to prepare ahead");
        }
        var ticket = new Ticket();
        for (int stage = 0; stage < packings.size(); stage++) {
            int[] share = shareSums(stage, ticket.masks);
            ticket.circuits.add(activation.prepare(stage, share));
            ticket.scoreShare = share;
        }
        return ticket;
    }

    /** The class scores for an input. */
    public int[] online(Ticket ticket, int[] input) throws IOException {
        plan.requireInput(input);
        if (ticket.spent) {
            throw new IllegalStateException("a ticket can be spent only once");
        }
        ticket.spent = true;

        int last = packings.size() - 1;
        int[] share = input;
        for (int stage = 0; stage < last; stage++) {
            sendMasked(stage, share, ticket.masks);
            share = activation.evaluate(stage, ticket.circuits.get(stage));
        }
        sendMasked(last, share, ticket.masks);
        return receiveScores(ticket.scoreShare);
    }

    /** The same steps, with each stage's offline work done just before it is needed. */
    private int[] stream(int[] input) throws IOException {
        plan.requireInput(input);
        List<int[]> masks = new ArrayList<>();
        int[] share = input;
        for (int stage = 0; ; stage++) {
            int[] sums = shareSums(stage, masks);
            sendMasked(stage, share, masks);
            if (stage == packings.size() - 1) {
                return receiveScores(sums);
            }
            share = activation.stream(stage, sums);
        }
    }

    private int[] shareSums(int stage, List<int[]> masks) throws IOException {
        masks.add(Prg.fresh().ints(plan.shapeOf(stage).size()));
        return linear.shareSums(stage, packings.get(stage), masks);
    }

    private void sendMasked(int tensor, int[] share, List<int[]> masks) throws IOException {
        channel.begin(Step.APPLY_WEIGHTS, tensor);
        channel.sendValues(Shares.minus(share, masks.get(tensor)), plan.shareBits(tensor));
        if (tensor < packings.size() - 1) {
            // The server says when its sums are ready, which sets their time apart from the circuits'.
            channel.receive(0);
        }
    }

    private int[] receiveScores(int[] share) throws IOException {
        int bits = plan.stages().getLast().ringBits();
        return Arrays.stream(Shares.plus(share, channel.receiveValues(share.length, bits)))
                .map(score -> (int) Bits.signExtend(score, bits))
                .toArray();
    }

    private static Plan receivePlan(Channel channel) throws IOException {
        try {
            return PlanCodec.decode(channel.receive(0, PlanCodec.MAX_BYTES));
        } catch (IllegalArgumentException e) {
            throw new InvalidMessageException("an invalid plan: " + e.getMessage());
        }
    }
}
