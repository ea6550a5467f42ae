package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.Model;
import leafveil.models.zoo.ReferenceNetwork;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.session.Endpoint;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.delphi.client.BackendChoice;
import leafveil.sdk.inference.PrivateClassifier;
import leafveil.sdk.inference.Route;
import leafveil.server.EmbeddedServer;
import leafveil.server.ModelRegistry;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The real client against the real server, over TLS. */
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public class EmbeddedServerTest {
    private final Model model = Zoo.load("tomato");

    @AutoClose
    private final EmbeddedServer server = serving(model);

    private final Endpoint endpoint = server.endpoint();

    EmbeddedServerTest() throws IOException {}

    public static EmbeddedServer serving(Model model) throws IOException {
        return new EmbeddedServer(ModelRegistry.of(model, OutputPolicy.EXPLAIN), TicketStore.NONE);
    }

    @ParameterizedTest
    @EnumSource(names = {"GC", "OT"})
    void privateEqualsClearOnBlackWhiteAndWorstCaseInputs(BackendChoice backend) throws IOException {
        int[] black = new int[model.plan().input().size()];
        int[] white = black.clone();
        Arrays.fill(white, 255);
        try (var classifier = new PrivateClassifier(Route.remote(endpoint, backend))) {
            for (int[] input :
                    List.of(black, white, worstCase(0, 1), worstCase(0, -1), worstCase(1, 1), worstCase(1, -1))) {
                assertThat(classifier.classify(input).output()).isEqualTo(model.answer(input, OutputPolicy.EXPLAIN));
            }
        }
    }

    /** The input that drives the heaviest filter of a stage that reads it as far as it can go. */
    private int[] worstCase(int stage, int sign) {
        ConvSpec conv = model.plan().stages().get(stage).convs().getFirst();
        int[] heaviest = new int[0];
        for (int channel = 0; channel < model.weights(stage).channels(); channel++) {
            int[] filter = Arrays.copyOf(model.weights(stage).filter(channel), conv.taps());
            heaviest = Arrays.stream(filter).map(Math::abs).sum()
                            > Arrays.stream(heaviest).map(Math::abs).sum()
                    ? filter
                    : heaviest;
        }
        ConvAxis axis = conv.rows();
        int[] input = new int[model.plan().input().size()];
        for (int tap = 0; tap < heaviest.length; tap++) {
            int row = tap / axis.kernel() / axis.kernel() * axis.length()
                    + axis.source(tap / axis.kernel() % axis.kernel());
            input[row * axis.length() + axis.source(tap % axis.kernel())] = sign * heaviest[tap] > 0 ? 255 : 0;
        }
        return input;
    }

    static Stream<Model> otherModels() throws IOException {
        List<Model> models = new ArrayList<>(List.of(ReferenceNetwork.create(), Zoo.load(Zoo.FIELD)));
        // The others have the design of one of these, and are checked as they are measured.
        for (String name : List.of("tomato-seesaw", "tomato-vgg", "tomato-resnet", "tomato-square", "tomato-sigmoid")) {
            models.add(Zoo.load(name));
        }
        return models.stream();
    }

    @ParameterizedTest
    @MethodSource("otherModels")
    void theReferenceNetworkAndEveryDesignInTheZooAreExactToo(Model other) throws IOException {
        int[] input = new Random(1).ints(other.plan().input().size(), 0, 256).toArray();
        try (EmbeddedServer own = serving(other);
                var classifier = new PrivateClassifier(Route.remote(own.endpoint(), BackendChoice.GC));
                var thin = new PrivateClassifier(Route.remote(own.endpoint(), BackendChoice.OT))) {
            assertThat(classifier.classify(input).output())
                    .isEqualTo(thin.classify(input).output())
                    .isEqualTo(other.answer(input, OutputPolicy.EXPLAIN))
                    .isNotEqualTo(other.answer(new int[input.length], OutputPolicy.EXPLAIN));
        }
    }

    @Test
    void theReferenceNetworkHasThePeersSize() {
        assertThat(ReferenceNetwork.create().plan().relus()).isEqualTo(65_536);
    }

    @Test
    void itListensOnLoopbackForTls13Only() throws IOException {
        assertThat(endpoint.address().getAddress().isLoopbackAddress()).isTrue();
        try (var old = (SSLSocket) SSLSocketFactory.getDefault()
                .createSocket(
                        endpoint.address().getAddress(), endpoint.address().getPort())) {
            old.setEnabledProtocols(new String[] {"TLSv1.2"});

            assertThatIOException().isThrownBy(old::startHandshake).withMessageContaining("protocol_version");
        }
    }

    @Test
    void aWrongPinModelAndTokenAreToldApart() {
        var wrongPin = new PrivateClassifier(
                Route.remote(new Endpoint(endpoint.address(), new byte[32], endpoint.token()), BackendChoice.GC));
        var wrongToken = new PrivateClassifier(
                Route.remote(new Endpoint(endpoint.address(), endpoint.pin(), new byte[16]), BackendChoice.GC));

        Run.assertFailureOf(wrongPin::spec).contains("key is not the one expected");
        Run.assertFailureOf(new PrivateClassifier(Route.remote(endpoint, BackendChoice.GC), "turnip", null)::spec)
                .isEqualTo("the server has no model 'turnip'; it has tomato-sphynx");
        Run.assertFailureOf(wrongToken::spec).contains("token");
    }

    @Test
    void itServesOnAfterGarbageAndBesideASilentConnection() throws IOException {
        try (var garbage = new Socket(
                        endpoint.address().getAddress(), endpoint.address().getPort());
                var _ = new Socket(
                        endpoint.address().getAddress(), endpoint.address().getPort());
                var classifier = new PrivateClassifier(Route.remote(endpoint, BackendChoice.GC))) {
            garbage.getOutputStream().write(new byte[999]);

            assertThat(classifier.spec()).isEqualTo(model.spec(OutputPolicy.EXPLAIN));
        }
    }

    @Test
    void aServerThatStopsGivesOneLine() throws IOException {
        EmbeddedServer own = serving(model);
        try (var classifier = new PrivateClassifier(Route.remote(own.endpoint(), BackendChoice.GC))) {
            int[] input = new int[classifier.spec().input().size()];
            own.close();

            Run.assertFailureOf(() -> classifier.classify(input)).startsWith("cannot connect");
        }
    }
}
