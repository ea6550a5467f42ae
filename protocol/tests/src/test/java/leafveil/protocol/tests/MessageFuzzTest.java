package leafveil.protocol.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;
import leafveil.protocol.api.ClientAccount;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.error.VersionMismatchException;
import leafveil.protocol.api.session.Handshake;
import leafveil.protocol.api.session.Invite;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.client.DelphiClient;
import leafveil.protocol.delphi.server.DelphiServer;
import leafveil.protocol.delphi.server.DelphiServerProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever the other party sends, the result is an answer or an IOException. {@code scripts/fuzz} explores from these seeds. */
class MessageFuzzTest {
    private static final ConvAxis AXIS = new ConvAxis(3, 2, 1, 1, 0, Padding.ZERO);
    private static final Model MODEL = RandomModels.of(new Random(1), new Shape(1, 3, 3), AXIS, AXIS, 2);
    private static final DelphiServerProtocol SERVED = new DelphiServerProtocol(MODEL, OutputPolicy.EXPLAIN);
    private static final List<Tap.Message> TRANSCRIPT = transcript();

    static Stream<byte[]> patches() {
        return IntStream.range(0, 48).mapToObj(message -> new byte[] {(byte) message, 0, 0, 7, -1, -1, -1, -1, -1, -1});
    }

    static Stream<byte[]> openings() {
        return Stream.of(
                SERVED.spec().encode(),
                new byte[] {0, 0, 0, 4, 0, 0, 1, 'm', 0, 1, 'c'},
                new byte[] {0, 0, 0, 2, 1},
                new byte[18]);
    }

    static Stream<String> invites() {
        return Stream.of("leafveil-invite=1\naddress=[::1]:1\npin=" + "0".repeat(64) + "\ntoken=" + "f".repeat(32));
    }

    @MethodSource("patches")
    @FuzzTest
    void aClient(byte @NotNull [] patch) {
        survive(() -> runBoth(replay(false, patch)));
    }

    @MethodSource("patches")
    @FuzzTest
    void aServer(byte @NotNull [] patch) {
        survive(() -> {
            Channel channel = replay(true, patch);
            var server = new DelphiServer(channel, SERVED, ClientAccount.owner(TicketStore.NONE));
            server.serve(Request.receive(channel));
            server.serve(Request.receive(channel));
            return channel;
        });
    }

    @MethodSource("openings")
    @FuzzTest
    void theOpeningMessages(byte @NotNull [] message) {
        survive(() -> new Handshake(new byte[16]).offer(replay(List.of(message))));
        survive(() -> Handshake.receive(replay(List.of(message))));
        survive(() -> Handshake.receiveChoice(replay(List.of(message)), List.of()));
        survive(() -> Request.receive(replay(List.of(message))));
        survive(() -> new DelphiClient(replay(List.of(message))).executionPlan().offlineBytes(Backend.GC));
    }

    @MethodSource("invites")
    @FuzzTest
    void anInvite(@NotNull String text) {
        try {
            assertThat(Invite.parse(text).token()).hasSize(16);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageMatching("(it|its|the) .*");
        }
    }

    @Test
    void anotherVersionIsNamed() {
        assertThatIOException()
                .isThrownBy(() -> new Handshake(new byte[16]).offer(replay(List.of(new byte[] {0, 0, 0, 2, 1}))))
                .isInstanceOfSatisfying(
                        VersionMismatchException.class,
                        mismatch -> assertThat(mismatch.serverVersion).isEqualTo(2));
    }

    private static ModelOutput runBoth(Channel channel) throws IOException {
        var client = new DelphiClient(channel);
        client.classify(Backend.GC, new int[MODEL.plan().input().size()]);
        return client.classify(Backend.OT, new int[MODEL.plan().input().size()]);
    }

    private static void survive(Callable<?> party) {
        assertThat(catchThrowable(party::call))
                .satisfiesAnyOf(
                        failure -> assertThat(failure).isNull(),
                        failure -> assertThat(failure).isInstanceOf(IOException.class));
    }

    /** One side's messages of a real run, with bytes written over one: its number, a place in three bytes, and the bytes. */
    private static Channel replay(boolean fromClient, byte[] patch) {
        List<byte[]> messages = TRANSCRIPT.stream()
                .filter(message -> message.sent() == fromClient)
                .map(message -> message.bytes().clone())
                .toList();
        if (patch.length > Integer.BYTES) {
            // The terms, which come first, have a target of their own.
            int skipped = fromClient ? 0 : 1;
            byte[] target = messages.get(skipped + Byte.toUnsignedInt(patch[0]) % (messages.size() - skipped));
            int at = (ByteBuffer.wrap(patch).getInt() & 0xFFFFFF) % Math.max(1, target.length);
            System.arraycopy(
                    patch, Integer.BYTES, target, at, Math.min(patch.length - Integer.BYTES, target.length - at));
        }
        return replay(messages);
    }

    private static Channel replay(List<byte[]> messages) {
        Queue<byte[]> left = new ArrayDeque<>(messages);
        return new Channel() {
            @Override
            public void begin(ProtocolStep step, int stage) {}

            @Override
            public void send(byte[] message) {}

            @Override
            public void post(List<byte[]> messages) {}

            @Override
            public byte[] receive(int leastBytes, int mostBytes) throws IOException {
                byte[] message = left.poll();
                if (message == null || message.length < leastBytes || message.length > mostBytes) {
                    throw new EOFException();
                }
                return message;
            }
        };
    }

    private static List<Tap.Message> transcript() {
        try (var parties = Parties.serving(MODEL)) {
            var tap = new Tap(parties.channel());
            runBoth(tap);
            return tap.messages;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
