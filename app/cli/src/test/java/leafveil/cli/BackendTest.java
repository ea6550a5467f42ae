package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import leafveil.client.BackendChoice;
import leafveil.client.Classifier;
import leafveil.client.Home;
import leafveil.client.PrivateClassifier;
import leafveil.client.Route;
import leafveil.client.TicketStock;
import leafveil.inference.cost.Scheme;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import leafveil.server.EmbeddedServer;
import leafveil.server.Shelf;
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
            Classifier.Result result = classifier.classify(input);

            long counted = result.cost().setUp().bytes() + result.cost().total().bytes();
            assertThat(result.cost().backend()).isEqualTo(expected);
            assertThat(result.answer()).isEqualTo(model.answer(input, Release.EXPLAIN));
            assertThat(link.carriedBytes()).as("with TLS").isBetween(counted, counted + counted / 100);
        }
    }

    @Test
    void aTicketFromAFarServerIsThinAndIsSpentUnlessTheOtherBackEndIsWanted(@TempDir Path folder) throws IOException {
        var home = new Home(folder);
        TicketStock stock = TicketStock.embedded(home);
        try (var server = new EmbeddedServer(Shelf.of(model, Release.EXPLAIN), home.serverTickets());
                var link = new ShapedLink(server.endpoint(), LinkSpeed.parse("2000:12"));
                var far = new PrivateClassifier(Route.remote(link.endpoint(), BackendChoice.AUTO), "", stock);
                var garbling = new PrivateClassifier(Route.embedded(server.endpoint(), BackendChoice.GC), "", stock);
                var near = new PrivateClassifier(Route.embedded(server.endpoint(), BackendChoice.AUTO), "", stock)) {
            far.prepare();

            assertThat(garbling.supply().ready()).isZero();
            assertThat(garbling.classify(input).cost().prepared()).isFalse();
            assertThat(near.supply().ready()).isOne();
            assertThat(near.classify(input)).satisfies(result -> {
                assertThat(result.answer()).isEqualTo(model.answer(input, Release.EXPLAIN));
                assertThat(result.cost().prepared()).isTrue();
                assertThat(result.cost().backend()).isEqualTo(Scheme.OT);
            });
            assertThat(near.classify(input).cost().backend()).isEqualTo(Scheme.GC);
        }
    }
}
