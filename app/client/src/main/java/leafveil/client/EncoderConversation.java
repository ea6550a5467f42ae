package leafveil.client;

import java.io.IOException;
import java.util.function.Consumer;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.MeteredChannel;
import leafveil.inference.encoder.EncoderClient;
import leafveil.inference.encoder.EncoderCost;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Profile;
import org.jspecify.annotations.Nullable;

/** Under encryption alone, where nothing can be done before there is a photo. */
final class EncoderConversation implements Conversation {
    private final MeteredChannel channel;
    private final EncoderClient client;

    EncoderConversation(MeteredChannel channel) throws IOException {
        this.channel = channel;
        client = new EncoderClient(channel);
    }

    @Override
    public Profile terms() {
        return client.plan();
    }

    @Override
    public Supply supply(@Nullable TicketStock stock) {
        return new Supply(false, 0, 0, 0, 0, 0);
    }

    @Override
    public void prepare(TicketStock stock) {
        throw new IllegalStateException("an encoder has no offline phase");
    }

    @Override
    public Classifier.Result classify(int[] input, @Nullable TicketStock stock, @Nullable Consumer<Cost> watcher)
            throws IOException {
        if (watcher != null) {
            channel.afterEachStep(() -> watcher.accept(EncoderCost.of(channel.ledger(), client.plan())));
        }
        try {
            Answer answer = client.classify(input);
            return new Classifier.Result(terms(), answer, EncoderCost.of(channel.takeLedger(), client.plan()));
        } finally {
            channel.afterEachStep(() -> {});
            channel.pause();
        }
    }
}
