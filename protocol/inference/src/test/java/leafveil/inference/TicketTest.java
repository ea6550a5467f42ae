package leafveil.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import leafveil.inference.ticket.ClientTicket;
import leafveil.inference.ticket.TicketFolder;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Axis;
import leafveil.models.plan.Padding;
import leafveil.models.plan.Release;
import leafveil.models.plan.Shape;
import leafveil.models.weights.Model;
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

    private static final Axis AXIS = new Axis(6, 3, 1, 1, 1, Padding.ZERO);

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
        try (var parties = serving(model, Release.EXPLAIN)) {
            var tap = new Tap(parties.channel());
            var client = new DelphiClient(tap);
            ClientTicket ticket = read(client, stored);

            assertThat(client.spend(id, ticket, input)).isEqualTo(model.answer(input, Release.EXPLAIN));
            assertThat((long) stored.length)
                    .isEqualTo(client.outline().schedule(backend).ticketBytes() + Prg.SEED_BYTES);
            assertThat(tap.messages.subList(1, tap.messages.size()))
                    .map(Tap.Message::step)
                    .containsOnly(
                            Step.REQUEST, Step.APPLY_WEIGHTS, backend == Backend.GC ? Step.EVALUATE : Step.EXCHANGE);

            int before = tap.messages.size();
            assertThatThrownBy(() -> client.spend(id, ticket, input)).hasMessageContaining("only once");
            assertThat(tap.messages).hasSize(before);
            assertRefusedUnseen(client, tap, read(client, stored));
        }
    }

    @Test
    void aTicketIsBoundToTheWeightsAndThePolicy() throws IOException {
        for (ServedModel other : List.of(
                new ServedModel(model.withScoreRaised(0, 1), Release.EXPLAIN),
                new ServedModel(model, Release.SCORES))) {
            prepare();
            try (var parties = Parties.serving(other, serverHalves, UnaryOperator.identity())) {
                var tap = new Tap(parties.channel());
                assertRefusedUnseen(new DelphiClient(tap), tap, new ClientTicket(backend, Seed.fresh()));
            }
        }
    }

    @Test
    void aTicketIsBoundToItsBackEnd() throws IOException {
        prepare();
        try (var parties = serving(model, Release.EXPLAIN)) {
            var tap = new Tap(parties.channel());
            Backend other = backend == Backend.GC ? Backend.OT : Backend.GC;
            assertRefusedUnseen(new DelphiClient(tap), tap, new ClientTicket(other, Seed.fresh()));
        }
    }

    private void assertRefusedUnseen(DelphiClient client, Tap tap, ClientTicket ticket) throws IOException {
        int before = tap.messages.size();
        assertThatThrownBy(() -> client.spend(id, ticket, input)).hasMessageContaining("no longer knows");
        assertThat(tap.messages.subList(before, tap.messages.size()))
                .map(Tap.Message::step)
                .containsOnly(Step.REQUEST);
        assertThat(client.classify(backend, input).best())
                .isEqualTo(model.answer(input, Release.LABEL).best());
    }

    private byte[] prepare() throws IOException {
        try (var parties = serving(model, Release.EXPLAIN)) {
            var bytes = new ByteArrayOutputStream();
            new DelphiClient(parties.channel()).prepare(backend, id).moveTo(new DataOutputStream(bytes));
            return bytes.toByteArray();
        }
    }

    private Parties serving(Model served, Release release) throws IOException {
        return Parties.serving(new ServedModel(served, release), serverHalves, UnaryOperator.identity());
    }

    private ClientTicket read(DelphiClient client, byte[] stored) throws IOException {
        return client.readTicket(backend, new DataInputStream(new ByteArrayInputStream(stored)));
    }

    private static Model modelOf(int seed) {
        return RandomModels.of(new Random(seed), new Shape(2, 6, 6), AXIS, AXIS, 4);
    }
}
