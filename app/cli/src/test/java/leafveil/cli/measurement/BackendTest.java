package leafveil.cli.measurement;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import leafveil.cli.EmbeddedServerTest;
import leafveil.common.Home;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.Inference;
import leafveil.protocol.api.cost.Scheme;
import leafveil.protocol.api.ticket.TicketStock;
import leafveil.protocol.delphi.client.BackendChoice;
import leafveil.sdk.inference.PrivateClassifier;
import leafveil.sdk.inference.Route;
import leafveil.server.EmbeddedServer;
import leafveil.server.ModelRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which back end runs, on real links. */
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BackendTest {
    private final Model model = Zoo.load("tomato-small");
    private final int[] input =
            new Random(1).ints(model.plan().input().size(), 0, 256).toArray();

    BackendTest() throws IOException {}

    @ParameterizedTest
    @CsvSource({"40:0, AUTO, OT", "40:12, AUTO, OT", "2000:12, GC, GC", "2000:0, OT, OT"})
    void aSlowLinkGetsTheThinOneUnlessTheUserSaysOtherwise(String speed, BackendChoice choice, Scheme expected)
            throws IOException {
        try (EmbeddedServer server = EmbeddedServerTest.serving(model);
                var link = new ShapedLink(server.endpoint(), LinkSpeed.parse(speed));
                var classifier = new PrivateClassifier(Route.remote(link.endpoint(), choice))) {
            Inference result = classifier.classify(input);

            long counted = result.cost().setUp().bytes() + result.cost().total().bytes();
            assertThat(result.cost().scheme()).isEqualTo(expected);
            assertThat(result.output()).isEqualTo(model.answer(input, OutputPolicy.EXPLAIN));
            assertThat(link.carriedBytes()).as("with TLS").isBetween(counted, counted + counted / 100);
        }
    }

    @Test
    void aTicketFromAFarServerIsThinAndIsSpentUnlessTheOtherBackEndIsWanted(@TempDir Path folder) throws IOException {
        var home = new Home(folder);
        TicketStock stock = TicketStock.embedded(home.tickets());
        try (var server = new EmbeddedServer(ModelRegistry.of(model, OutputPolicy.EXPLAIN), home.serverTickets());
                var link = new ShapedLink(server.endpoint(), LinkSpeed.parse("2000:12"));
                var far = new PrivateClassifier(Route.remote(link.endpoint(), BackendChoice.AUTO), "", stock);
                var garbling = new PrivateClassifier(Route.embedded(server.endpoint(), BackendChoice.GC), "", stock);
                var near = new PrivateClassifier(Route.embedded(server.endpoint(), BackendChoice.AUTO), "", stock)) {
            far.prepare();

            assertThat(garbling.requirePreprocessing().ready()).isZero();
            assertThat(garbling.classify(input).cost().prepared()).isFalse();
            assertThat(near.requirePreprocessing().ready()).isOne();
            assertThat(near.classify(input)).satisfies(result -> {
                assertThat(result.output()).isEqualTo(model.answer(input, OutputPolicy.EXPLAIN));
                assertThat(result.cost().prepared()).isTrue();
                assertThat(result.cost().scheme()).isEqualTo(Scheme.OT);
            });
            assertThat(near.classify(input).cost().scheme()).isEqualTo(Scheme.GC);
        }
    }
}
