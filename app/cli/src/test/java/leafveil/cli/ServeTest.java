package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import leafveil.client.BackendChoice;
import leafveil.client.Classifier;
import leafveil.client.Home;
import leafveil.client.PrivateClassifier;
import leafveil.client.Route;
import leafveil.client.TicketStock;
import leafveil.images.PictureBytes;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Endpoint;
import leafveil.inference.wire.Invite;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;
import leafveil.models.zoo.Zoo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The company's server as its operator and its farms meet it. */
@Timeout(180)
class ServeTest {
    private static final String MODEL = "tomato-small";

    private final Model model = Zoo.load(MODEL);
    private final int[] input =
            new Random(1).ints(model.plan().input().size(), 0, 256).toArray();
    private Path folder;
    private Path photo;
    private Served server;

    ServeTest() throws IOException {}

    @BeforeEach
    void serve(@TempDir Path temporary) throws IOException {
        folder = temporary;
        photo = Files.write(folder.resolve("leaf.png"), PictureBytes.png(DrawnLeaf.EARLY_BLIGHT.draw(256)));
        server = new Served(folder.resolve("data"), "256m", "--model", MODEL);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aFarmIsInvitedLimitedListedAndRevokedWhileItRuns() throws IOException {
        Path invite = server.invite("north", server.port, "--per-day", 2);
        assertThat(server.greeting).contains("Only this computer", "leafveil invite --data");
        assertThat(server.get("/health")).isEqualTo("ok\n");

        Run three = Run.of("diagnose", "--json", "--invite", invite, photo, photo, photo);
        assertThat(three.field("label")).containsExactly("early-blight", "early-blight");
        assertThat(three.err()).contains("diagnoses for today", "Not diagnosed (1):");
        Run.of("limit", "--data", server.data, "--per-day", 9, "north");
        try (var connected = new PrivateClassifier(Route.remote(Invite.read(invite), BackendChoice.GC))) {
            connected.classify(input);
            assertThat(Run.of("accounts", "--data", server.data, "--json").field("usedToday"))
                    .containsExactly("3");
            assertThat(Run.of("revoke", "--data", server.data, "north").status())
                    .isZero();
            assertThatIOException().isThrownBy(() -> connected.classify(input)).withMessageContaining("revoked");
        }

        assertThat(Run.of("usage", "--data", server.data, "--json").field("model"))
                .containsExactly(MODEL, MODEL, MODEL);
        assertThat(server.metric("leafveil_requests_seconds_count")).isEqualTo(3);
        assertThat(server.metric("leafveil_refusals_total{reason=\"quota\"")).isOne();
        assertThat(new Run(0, server.log(), "").field("event")).contains("started", "served", "refused");
        assertThat(server.log())
                .doesNotContain(HexFormat.of().formatHex(Invite.read(invite).token()), "blight");
    }

    @Test
    void eachWayOfNotGettingInHasItsOwnMessage() throws Exception {
        Endpoint right = Invite.read(server.invite("north", server.port));
        List<Trouble> troubles = new ArrayList<>();
        InetSocketAddress closed;
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = (InetSocketAddress) silent.getLocalSocketAddress();
            troubles.add(troubleWith(new Endpoint(closed, right.pin(), right.token())));
        }
        troubles.add(troubleWith(new Endpoint(closed, right.pin(), right.token())));
        troubles.add(troubleWith(new Endpoint(right.address(), new byte[32], right.token())));
        troubles.add(troubleWith(new Endpoint(right.address(), right.pin(), new byte[16])));
        Run.of("revoke", "--data", server.data, "north");
        troubles.add(troubleWith(right));

        assertThat(troubles)
                .containsExactly(
                        Trouble.SILENT, Trouble.UNREACHABLE, Trouble.WRONG_KEY, Trouble.WRONG_TOKEN, Trouble.REVOKED);
    }

    @Test
    void modelsAndPoliciesChangeWithNoRestartAndOldTicketsAreRefusedCleanly() throws Exception {
        Endpoint endpoint = Invite.read(server.invite("north", server.port));
        Model retrained = model.withScoreRaised(0, 1);
        Path file = server.data.resolve("models/new.leafmodel");
        try (var classifier = new PrivateClassifier(
                Route.remote(endpoint, BackendChoice.GC), "tomato", TicketStock.of(new Home(folder), endpoint))) {
            classifier.prepare();
            Files.write(file, Arrays.copyOf(ModelFile.encode(retrained), 999));
            Served.await(() -> server.log().contains("cut short"));
            assertThat(classifier.classify(input).cost().prepared()).isTrue();

            classifier.prepare();
            ModelFile.write(retrained, file);
            Served.await(() -> server.log().split("\"release\":\"explain\"", -1).length > 2);
            Classifier.Result result = classifier.classify(input);
            assertThat(result.answer()).isEqualTo(retrained.answer(input, Release.EXPLAIN));
            assertThat(result.cost().prepared()).isFalse();

            Files.writeString(server.data.resolve("policies.txt"), "\uFEFF# ours\r\nTomato : SCORES \r\n");
            Served.await(() -> classifier.classify(input).answer().map().isEmpty());
            assertThat(classifier.classify(input).answer().scores()).isNotEmpty();
            Files.writeString(server.data.resolve("policies.txt"), "tomato = lable");
            Served.await(() -> classifier.classify(input).answer().scores().isEmpty());
            assertThat(server.log()).contains("line 1");
        }
    }

    @Test
    void aTicketOutlastsAKillAndOfFiftyRacingUsesOneWins() throws Exception {
        Endpoint endpoint = Invite.read(server.invite("north", server.port, "--per-minute", 999));
        UUID ticket = UUID.randomUUID();
        try (var client = new RawClient(endpoint, server.port)) {
            client.delphi.prepare(Backend.GC, ticket);
        }
        server.close();
        server = new Served(server.data, "512m", "--model", MODEL);

        assertThat(RawClient.winnersOfARace(endpoint, ticket, server.port)).isOne();
    }

    @Test
    void anInviteNeedsTheServersFolderAndOverwritesOnlyItsOwnFarmsFile() throws IOException {
        Path north = server.invite("north", server.port);
        String before = Files.readString(north);

        assertThat(Run.of(
                                "invite",
                                "--data",
                                folder.resolve("typo"),
                                "--address",
                                "a:1",
                                "--out",
                                folder.resolve("x"),
                                "south")
                        .err())
                .contains("not a server's data folder");
        assertThat(Run.of("invite", "--data", server.data, "--address", "a:1", "--out", north, "south")
                        .err())
                .contains("not an earlier invite of south");
        assertThat(folder.resolve("typo")).doesNotExist();
        assertThat(north).hasContent(before);
        assertThat(Run.of("accounts", "--data", server.data, "--json").field("name"))
                .containsExactly("north");

        Run.of("revoke", "--data", server.data, "north");
        assertThat(Files.readString(server.invite("north", server.port))).isNotEqualTo(before);

        Run tooMany = Run.of("prepare", "--invite", server.invite("west", server.port, "--per-day", 3), "--count", 4);
        assertThat(tooMany.err()).contains("none were made", "only 3 more today");
        assertThat(Run.of("usage", "--data", server.data).out()).isEmpty();
    }

    @Test
    void aBatchWaitsOutAnOutageAndKeepsItsModel() throws Exception {
        Endpoint endpoint = Invite.read(server.invite("north", server.port));
        try (var relay = new Relay(endpoint);
                var classifier = new PrivateClassifier(Route.remote(relay.endpoint(), BackendChoice.GC))) {
            classifier.classify(input);
            relay.leadTo(null);
            server.close();
            server = new Served(server.data, "256m", "--model", "potato-seesaw", "--model", MODEL);

            classifier.patient(_ -> relay.leadTo(server.port));

            assertThat(classifier.classify(input).answer()).isEqualTo(model.answer(input, Release.EXPLAIN));
        }
    }

    @Test
    void aStopLetsTheDiagnosisUnderWayFinish() throws Exception {
        Endpoint endpoint = Invite.read(server.invite("north", server.port));
        var stopping = new AtomicBoolean();
        try (var classifier = new PrivateClassifier(Route.remote(endpoint, BackendChoice.GC))) {
            Classifier.Result result = classifier
                    .watchedBy(cost -> {
                        if (cost.offline().bytes() > 1_000_000 && !stopping.getAndSet(true)) {
                            server.process.toHandle().destroy();
                            assertThatCode(() -> Served.await(() -> server.log().contains("stopping")))
                                    .doesNotThrowAnyException();
                        }
                    })
                    .classify(input);

            assertThat(result.answer()).isEqualTo(model.answer(input, Release.EXPLAIN));
            assertThat(server.process.waitFor()).isEqualTo(143);
            Served.await(() -> server.log().contains("\"cutShort\":0"));
        }
    }

    @Test
    void aSmallHeapLetsFarmsPastDribblersAndTurnsAwayWhatDoesNotFit() throws Exception {
        Endpoint endpoint = Invite.read(server.invite("north", server.port));
        List<PrivateClassifier> clients = new ArrayList<>();
        try (var dribblers = new Dribblers(server.port, 200)) {
            clients.add(new PrivateClassifier(Route.remote(endpoint, BackendChoice.GC)));
            Served.await(() -> dribblers.dropped() > 0);
            clients.getFirst().terms();
            assertThat(server.metric("leafveil_connections"))
                    .as("with 200 knocking")
                    .isLessThan(100);
            Served.await(() -> dribblers.dropped() >= 200);
        }
        try {
            assertThatIOException()
                    .isThrownBy(() -> {
                        while (clients.size() < 100) {
                            clients.add(new PrivateClassifier(Route.remote(endpoint, BackendChoice.GC)));
                            clients.getLast().terms();
                        }
                    })
                    .withMessageContaining("busy");
            try (var other = new PrivateClassifier(
                    Route.remote(Invite.read(server.invite("south", server.port)), BackendChoice.GC))) {
                assertThat(other.classify(input).answer())
                        .as("another farm, meanwhile")
                        .isEqualTo(model.answer(input, Release.EXPLAIN));
            }

            assertThat(clients.subList(0, 16).stream()
                            .map(client ->
                                    CompletableFuture.supplyAsync(() -> answerOf(client), Thread::startVirtualThread))
                            .toList())
                    .map(CompletableFuture::join)
                    .containsOnly(model.answer(input, Release.EXPLAIN));
            assertThat(server.log()).doesNotContain("error");

            Run.of("revoke", "--data", server.data, "north");
            Served.await(() -> server.metric("leafveil_connections") == 0);
        } finally {
            clients.forEach(PrivateClassifier::close);
        }
    }

    private Answer answerOf(PrivateClassifier client) {
        try {
            return client.patient(_ -> {}).classify(input).answer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Trouble troubleWith(Endpoint endpoint) {
        try (var classifier = new PrivateClassifier(Route.remote(endpoint, BackendChoice.GC))) {
            return catchThrowableOfType(ServerException.class, classifier::terms)
                    .trouble();
        }
    }
}
