package leafveil.classroom.attacks;

import java.io.IOException;
import java.util.Arrays;
import leafveil.classroom.session.InProcessServer;
import leafveil.classroom.session.ToyModels;
import leafveil.crypto.Prg;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.Model;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.client.DelphiClient;
import leafveil.protocol.delphi.server.DelphiServerProtocol;
import org.jspecify.annotations.Nullable;

/**
 * One diagnosis by a toy network, in which the client may add to its share of one hidden value.
 *
 * @param sent the client's share as it went over the wire
 * @param score null if the server refused to answer
 */
public record ShiftedShare(
        int honestShare, int sent, @Nullable Integer score) {
    public static final int HIDDEN_VALUES = 4;

    private static final int HIDDEN_TENSOR = 1;
    private static final int[] INPUT = {3, 1, 4, 2};

    /** Four inputs, four ReLUs and a score. The last layer's weights are random and not zero, so every shift shows. */
    public static Model toy() {
        int[] weights = Arrays.stream(Prg.fresh().ints(HIDDEN_VALUES))
                .map(random -> 11 + Math.floorMod(random, 89))
                .toArray();
        return ToyModels.withHiddenLayer(new int[][] {{1, 2, 0, 1}, {0, 1, 2, 0}, {2, 0, 1, 1}, {1, 1, 1, 2}}, weights);
    }

    /** What the attack is after. */
    public static int weightOf(Model toy, int hidden) {
        return toy.weights(HIDDEN_TENSOR).filter(0)[hidden];
    }

    /** Runs the real client against the real server, which checks it on {@link Backend#GC} alone. */
    public static ShiftedShare run(Model toy, Backend backend, int hidden, int shift) throws IOException {
        try (var server =
                new InProcessServer(new DelphiServerProtocol(toy, OutputPolicy.EXACT), TicketStore.NONE, _ -> {})) {
            var channel = new ShiftingChannel(server.meter, HIDDEN_TENSOR, hidden, shift);
            Integer score = scoreOrRefusal(new DelphiClient(channel), backend);
            return new ShiftedShare(channel.honest, channel.sent, score);
        }
    }

    private static @Nullable Integer scoreOrRefusal(DelphiClient client, Backend backend) throws IOException {
        try {
            return client.classify(backend, INPUT).scores().getFirst();
        } catch (ServerException refusal) {
            if (refusal.code() != ErrorCode.SUSPENDED) {
                throw refusal;
            }
            return null;
        }
    }
}
