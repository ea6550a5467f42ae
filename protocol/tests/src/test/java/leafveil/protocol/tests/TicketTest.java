package leafveil.protocol.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.ticket.TicketFolder;
import leafveil.protocol.delphi.ExecutionPlan;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.circuits.Schedule;
import leafveil.protocol.delphi.client.ClientTicket;
import leafveil.protocol.delphi.client.DelphiClient;
import leafveil.protocol.delphi.server.DelphiServerProtocol;
import leafveil.protocol.delphi.server.ServerTicket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
@ParameterizedClass
@EnumSource(Backend.class)
class TicketTest {
    @Parameter
    Backend backend;

    private static final ConvAxis AXIS = new ConvAxis(6, 3, 1, 1, 1, Padding.ZERO);

    private final Model model = modelOf(1);
    private final int[] input = RandomModels.input(model, new Random(1));
    private final UUID id = UUID.randomUUID();

    private TicketFolder serverHalves;

    @BeforeEach
    void useFolder(@TempDir Path temporary) {
        serverHalves = new TicketFolder(temporary.resolve("tickets"));
    }

    @Test
    void aStoredTicketIsSpentOnAnotherConnectionWithTheOnlinePhaseAlone() throws IOException {
        byte[] stored = prepare();
        try (var parties = serving(model, OutputPolicy.EXPLAIN)) {
            var tap = new Tap(parties.channel());
            var client = new DelphiClient(tap);
            ClientTicket ticket = read(client, stored);

            assertThat(client.spend(id, ticket, input)).isEqualTo(model.answer(input, OutputPolicy.EXPLAIN));
            assertThat((long) stored.length)
                    .isEqualTo(client.executionPlan().schedule(backend).ticketBytes() + Prg.SEED_BYTES);
            assertThat(tap.messages.subList(2, tap.messages.size()))
                    .map(Tap.Message::step)
                    .containsOnly(
                            ProtocolStep.REQUEST,
                            ProtocolStep.APPLY_WEIGHTS,
                            backend == Backend.GC ? ProtocolStep.EVALUATE : ProtocolStep.EXCHANGE);

            int before = tap.messages.size();
            assertThatThrownBy(() -> client.spend(id, ticket, input)).hasMessageContaining("only once");
            assertThat(tap.messages).hasSize(before);
            assertRefusedUnseen(client, tap, read(client, stored));
        }
    }

    @Test
    void aTicketIsBoundToTheWeightsAndThePolicy() throws IOException {
        for (DelphiServerProtocol other : List.of(
                new DelphiServerProtocol(model.withScoreRaised(0, 1), OutputPolicy.EXPLAIN),
                new DelphiServerProtocol(model, OutputPolicy.SCORES))) {
            prepare();
            try (var parties = Parties.serving(other, serverHalves, UnaryOperator.identity())) {
                var tap = new Tap(parties.channel());
                assertRefusedUnseen(new DelphiClient(tap), tap, new ClientTicket(backend, Seed.fresh(), List.of()));
            }
        }
    }

    @Test
    void aTicketIsBoundToItsBackEnd() throws IOException {
        prepare();
        try (var parties = serving(model, OutputPolicy.EXPLAIN)) {
            var tap = new Tap(parties.channel());
            Backend other = backend == Backend.GC ? Backend.OT : Backend.GC;
            assertRefusedUnseen(new DelphiClient(tap), tap, new ClientTicket(other, Seed.fresh(), List.of()));
        }
    }

    private void assertRefusedUnseen(DelphiClient client, Tap tap, ClientTicket ticket) throws IOException {
        int before = tap.messages.size();
        assertThatThrownBy(() -> client.spend(id, ticket, input))
                .isInstanceOfSatisfying(
                        ServerException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.STALE_TICKET));
        assertThat(tap.messages.subList(before, tap.messages.size()))
                .map(Tap.Message::step)
                .containsOnly(ProtocolStep.REQUEST);
        assertThat(client.classify(backend, input).best())
                .isEqualTo(model.answer(input, OutputPolicy.LABEL).best());
    }

    private byte[] prepare() throws IOException {
        try (var parties = serving(model, OutputPolicy.EXPLAIN)) {
            var bytes = new ByteArrayOutputStream();
            new DelphiClient(parties.channel()).prepare(backend, id).moveTo(new DataOutputStream(bytes));
            return bytes.toByteArray();
        }
    }

    private Parties serving(Model served, OutputPolicy policy) throws IOException {
        return Parties.serving(new DelphiServerProtocol(served, policy), serverHalves, UnaryOperator.identity());
    }

    private ClientTicket read(DelphiClient client, byte[] stored) throws IOException {
        return client.readTicket(backend, new DataInputStream(new ByteArrayInputStream(stored)));
    }

    private static Model modelOf(int seed) {
        return RandomModels.of(new Random(seed), new Shape(2, 6, 6), AXIS, AXIS, 4);
    }

    @Test
    void theServerKeepsWhatItsBackEndUsesAndNoMore() throws IOException {
        var served = new DelphiServerProtocol(model, OutputPolicy.EXPLAIN);
        prepare();
        byte[] half = serverHalves.spend(serverHalves.ids().getFirst()).orElseThrow();
        ServerTicket ticket =
                ServerTicket.decode(half, served.fingerprint(backend)).orElseThrow();
        Schedule schedule = new ExecutionPlan(served.spec()).schedule(backend);

        long kept = ticket.kept().stream().mapToLong(chunk -> chunk.length).sum();

        assertThat(kept).isCloseTo(schedule.serverBytes(), within(backend == Backend.OT ? 0L : 64));
    }
}
