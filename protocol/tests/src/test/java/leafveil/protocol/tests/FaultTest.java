package leafveil.protocol.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.client.DelphiClient;
import leafveil.protocol.delphi.server.DelphiServerProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A peer that misbehaves, at each kind of message, gives the other side a cause in one line. */
@Timeout(120)
@ParameterizedClass
@EnumSource(Backend.class)
class FaultTest {
    @Parameter
    Backend backend;

    private static final ConvAxis AXIS = new ConvAxis(4, 3, 1, 1, 1, Padding.ZERO);

    private final Model model = RandomModels.of(new Random(1), new Shape(1, 4, 4), AXIS, AXIS, 2);

    @Test
    void aServerThatHangsUp() throws IOException {
        for (int at = messages(false) - 1; at >= 0; at = before(at)) {
            assertClientFails(hangUpAt(at), "the other party hung up");
        }
    }

    @Test
    void aServerThatSendsAWrongLength() throws IOException {
        for (int at = messages(false) - 1; at > 0; at = before(at)) {
            assertClientFails(lengthenAt(at), "the other party sent a wrong length: \\d+ bytes where \\d+ were due");
        }
        assertClientFails(lengthenAt(0), "the other party sent an invalid plan: .*");
    }

    @Test
    void aClientThatHangsUpOrSendsAWrongLength() throws IOException {
        for (int at = messages(true) - 1; at >= 0; at = before(at)) {
            assertServerFails(hangUpAt(at), "the other party hung up");
            assertServerFails(lengthenAt(at), "the other party sent (a request of )?a wrong length.*");
        }
    }

    @Test
    void aLengthOfGigabytesIsRefusedUnread() throws IOException {
        try (var parties = new Parties(channel -> channel.receive(1))) {
            var raw = new DataOutputStream(parties.serverSocket.getOutputStream());
            raw.writeShort(0);
            raw.writeInt(-1);

            assertThatIOException().isThrownBy(() -> run(parties.channel())).withMessageContaining("4294967295 bytes");
        }
    }

    @Test
    void aMessageOutOfTurnIsRefused() throws IOException {
        try (var parties = new Parties(channel -> {
            channel.begin(ProtocolStep.GARBLE, 3);
            channel.send(new byte[8]);
        })) {
            assertThatIOException().isThrownBy(() -> run(parties.channel())).withMessageContaining("out of turn");
        }
    }

    @Test
    void aSilentServerTimesOut() throws IOException {
        try (var parties = new Parties(channel -> channel.receive(1))) {
            parties.clientSocket.setSoTimeout(100);

            assertThatIOException().isThrownBy(() -> run(parties.channel())).withMessageContaining("sent nothing");
        }
    }

    /** Circuits on shares end in scores of messages that are all alike, so most of those are passed over. */
    private static int before(int message) {
        return message - (message > 24 ? 13 : 1);
    }

    private static Tap.Tampering hangUpAt(int at) {
        return (number, message) -> {
            if (number == at) {
                throw new IOException("hanging up");
            }
            return message;
        };
    }

    private static Tap.Tampering lengthenAt(int at) {
        return (number, message) -> Arrays.copyOf(message, message.length + (number == at ? 1 : 0));
    }

    private void assertClientFails(Tap.Tampering server, String cause) throws IOException {
        try (var parties = Parties.serving(
                new DelphiServerProtocol(model, OutputPolicy.EXPLAIN),
                TicketStore.NONE,
                channel -> new Tap(channel, server))) {
            assertThatIOException().isThrownBy(() -> run(parties.channel())).withMessageMatching(cause);
        }
    }

    private void assertServerFails(Tap.Tampering client, String cause) throws IOException {
        try (var parties = Parties.serving(model)) {
            assertThatIOException().isThrownBy(() -> run(new Tap(parties.channel(), client)));
            parties.clientSocket.close();
            assertThat(parties.serverFailure.join()).hasMessageMatching(cause);
        }
    }

    private int messages(boolean fromClient) throws IOException {
        try (var parties = Parties.serving(model)) {
            var tap = new Tap(parties.channel());
            run(tap);
            return (int) tap.messages.stream()
                    .filter(message -> message.sent() == fromClient)
                    .count();
        }
    }

    private void run(Channel channel) throws IOException {
        var client = new DelphiClient(channel);
        client.classify(
                backend, new int[client.executionPlan().spec().plan().input().size()]);
    }
}
