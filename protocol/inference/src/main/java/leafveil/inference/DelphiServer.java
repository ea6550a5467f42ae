package leafveil.inference;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import leafveil.inference.activation.ActivationServer;
import leafveil.inference.linear.LinearServer;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Plan;
import leafveil.models.plan.PlanCodec;

/** The party with the model, for one connection. */
public final class DelphiServer {
    /** What the offline phase leaves for one stage. */
    private static final class Prepared {
        final int[] share;
        final ActivationServer.Prepared circuits;

        Prepared(int[] share, ActivationServer.Prepared circuits) {
            this.share = share;
            this.circuits = circuits;
        }
    }

    private final Channel channel;
    private final ServedModel served;
    private final Plan plan;
    private final LinearServer linear;
    private final ActivationServer activation;
    private final boolean streams;

    /** Sets up a connection. */
    public DelphiServer(Channel channel, ServedModel served) throws IOException {
        this.channel = channel;
        this.served = served;
        plan = served.model().plan();
        channel.begin(Step.SET_UP, 0);
        channel.send(PlanCodec.encode(plan));
        streams = channel.receiveValues(1, 1)[0] == 1;
        linear = new LinearServer(channel);
        activation = new ActivationServer(channel, plan);
    }

    /** Serves one diagnosis. Its offline material never outlives the call, so it cannot be used twice. */
    public void serveOne() throws IOException {
        if (streams) {
            stream();
        } else {
            online(offline());
        }
    }

    private List<Prepared> offline() throws IOException {
        List<Prepared> ticket = new ArrayList<>();
        for (int stage = 0; stage < plan.stages().size(); stage++) {
            int[] share = linear.shareSums(stage, served.factors(stage));
            ticket.add(new Prepared(share, activation.prepare(stage)));
        }
        return ticket;
    }

    private void online(List<Prepared> ticket) throws IOException {
        List<int[]> masked = new ArrayList<>();
        int[] share = new int[plan.input().size()];
        for (int stage = 0; stage < ticket.size(); stage++) {
            share = applyWeights(stage, share, masked, ticket.get(stage).share);
            if (stage < ticket.size() - 1) {
                share = activation.evaluate(stage, ticket.get(stage).circuits, share);
            }
        }
    }

    /** The same steps, with each stage's offline work done just before it is needed. */
    private void stream() throws IOException {
        List<int[]> masked = new ArrayList<>();
        int[] share = new int[plan.input().size()];
        for (int stage = 0; stage < plan.stages().size(); stage++) {
            int[] sums = applyWeights(stage, share, masked, linear.shareSums(stage, served.factors(stage)));
            share = activation.stream(stage, sums);
        }
    }

    /** Our share of a stage's sums. That of the scores goes to the client. */
    private int[] applyWeights(int stage, int[] share, List<int[]> masked, int[] offlineShare) throws IOException {
        // The client's share less its mask r, with ours, is the tensor x less r.
        channel.begin(Step.APPLY_WEIGHTS, stage);
        masked.add(Shares.plus(share, channel.receiveValues(share.length, plan.shareBits(stage))));

        // W (x - r) + b + s, with the client's W r - s, is W x + b.
        int[] sums =
                Shares.plus(served.model().weights(stage).apply(plan.stages().get(stage), masked), offlineShare);
        if (stage < plan.stages().size() - 1) {
            channel.send(new byte[0]);
        } else {
            channel.sendValues(sums, plan.stages().getLast().ringBits());
        }
        return sums;
    }
}
