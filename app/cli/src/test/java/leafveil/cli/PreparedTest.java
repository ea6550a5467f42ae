package leafveil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import leafveil.common.Home;
import leafveil.images.decoding.PictureBytes;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.Inference;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.LayerCost;
import leafveil.protocol.api.session.Invite;
import leafveil.protocol.api.ticket.TicketFolder;
import leafveil.protocol.api.ticket.TicketStock;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.delphi.client.BackendChoice;
import leafveil.sdk.inference.PrivateClassifier;
import leafveil.sdk.inference.Route;
import leafveil.server.EmbeddedServer;
import leafveil.server.ModelRegistry;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Tickets through the real command line, in processes that race and get killed. */
@Timeout(300)
class PreparedTest {
    private static final String MODEL = "tomato-small";

    private final List<UUID> offered = new CopyOnWriteArrayList<>();
    private final AtomicReference<Process> running = new AtomicReference<>();
    private volatile boolean killWhenOffered;
    private Path folder;
    private Path photo;
    private EmbeddedServer server;
    private Relay relay;

    @BeforeEach
    void serve(@TempDir Path temporary) throws IOException {
        folder = temporary;
        photo = Files.write(folder.resolve("leaf.png"), PictureBytes.png(DrawnLeaf.EARLY_BLIGHT.draw(256)));
        var halves = new TicketFolder(folder.resolve("server"));
        server = new EmbeddedServer(ModelRegistry.of(Zoo.load(MODEL), OutputPolicy.EXPLAIN), new TicketStore() {
            @Override
            public void keep(UUID id, byte[] ticket) throws IOException {
                halves.keep(id, ticket);
            }

            @Override
            public Optional<byte[]> spend(UUID id) throws IOException {
                offered.add(id);
                if (killWhenOffered) {
                    running.get().destroyForcibly().onExit().join();
                }
                return halves.spend(id);
            }

            @Override
            public Stock stock() throws IOException {
                return halves.stock();
            }
        });
        relay = new Relay(server.endpoint());
        Invite.write(relay.endpoint(), folder.resolve("invite"));
    }

    @AfterEach
    void stop() throws IOException {
        relay.close();
        server.close();
    }

    @Test
    void anEmbeddedTicketSurvivesARestartAndPaysOnlyTheOnlinePhase() throws Exception {
        Process prepare = start("prepare", "--model", MODEL, "--count", 1);
        assertThat(prepare.errorReader().readLine()).matches("Preparing 1 takes [\\d.]+ MB on disk.*");
        assertThat(outputOf(prepare)).startsWith("Ready for tomato-small: 1.");

        List<JsonObject> results =
                new Run(0, outputOf(start("diagnose", "--json", "--model", MODEL, photo, photo)), "").objects();

        assertThat(results).map(PreparedTest::wasPrepared).containsExactly(true, false);
        assertThat(results.getFirst().get("scores")).isEqualTo(results.getLast().get("scores"));
        assertThat(results.getFirst().get("heatMap"))
                .isEqualTo(results.getLast().get("heatMap"));
        assertThat(offlineBytes(results.getFirst())).isCloseTo(offlineBytes(results.getLast()), within(100L));
    }

    @Test
    void twoCopiesAtOnceNeverOfferTheSameTicket() throws Exception {
        prepare(4);
        Object[] command = {"diagnose", "--json", "--invite", folder.resolve("invite"), photo, photo, photo};
        Process first = start(command);
        Process second = start(command);

        var run = new Run(0, outputOf(first) + outputOf(second), "");

        assertThat(run.objects()).hasSize(6).map(result -> result.get("scores")).containsOnly(clearScores());
        assertThat(run.objects()).filteredOn(PreparedTest::wasPrepared).hasSize(4);
        assertThat(offered).hasSize(4).doesNotHaveDuplicates();
    }

    @Test
    void aKillAtEachStepCostsTheTicketAndNeverReusesIt() throws Exception {
        Cost cost = prepare(8);
        killWhenOffered = true;
        start("diagnose", "--invite", folder.resolve("invite"), photo).waitFor();
        killWhenOffered = false;
        long bytes = cost.setUp().bytes();
        for (LayerCost layer : cost.layers()) {
            killAfter(bytes + layer.phase(true).bytes() / 2, "diagnose", "--invite", folder.resolve("invite"), photo);
            bytes += layer.phase(true).bytes();
        }
        for (long made : new long[] {cost.offline().bytes() / 2, cost.offline().bytes()}) {
            killAfter(made, "prepare", "--backend", "gc", "--invite", folder.resolve("invite"), "--count", 1);
        }
        relay.allow(Long.MAX_VALUE);

        var rest = new Run(
                0,
                outputOf(start("diagnose", "--json", "--invite", folder.resolve("invite"), photo, photo, photo)),
                "");

        assertThat(rest.objects())
                .hasSize(3)
                .map(result -> result.get("scores"))
                .containsOnly(clearScores());
        assertThat(wasPrepared(rest.objects().getLast())).isFalse();
        assertThat(offered).hasSize(8).doesNotHaveDuplicates();
    }

    @Test
    void aBrokenConnectionIsMadeGoodWithAFreshTicket() throws Exception {
        Cost cost = prepare(2);
        try (PrivateClassifier classifier = classifier();
                ExecutorService thread = Executors.newSingleThreadExecutor()) {
            int[] input = new int[classifier.spec().input().size()];
            relay.allow(cost.online().bytes() / 2);
            Future<Inference> result = thread.submit(() -> classifier.classify(input));
            relay.awaitHeld();
            relay.allow(Long.MAX_VALUE);
            relay.cutConnections();

            assertThat(result.get().output()).isEqualTo(Zoo.load(MODEL).answer(input, OutputPolicy.EXPLAIN));
            assertThat(offered).hasSize(2).doesNotHaveDuplicates();
        }
    }

    @Test
    void ticketsThatTheServerHasLostAreDroppedInOneStep() throws IOException {
        prepare(4);
        new TicketFolder(folder.resolve("server")).clear();
        try (PrivateClassifier classifier = classifier()) {
            classifier.prepare();

            assertThat(classifier
                            .classify(spec -> new int[spec.input().size()])
                            .cost()
                            .prepared())
                    .isTrue();
            assertThat(offered).as("one stale ticket, and the good one").hasSize(2);

            classifier.prepare();
            new TicketFolder(folder.resolve("server")).clear();
            assertThat(classifier.requirePreprocessing().ready()).isZero();
        }
        assertThat(TicketStock.bytesIn(new Home(folder.resolve("home")).tickets()))
                .isZero();
    }

    /** Returns what spending one costs on a new connection. */
    private Cost prepare(int count) throws IOException {
        try (PrivateClassifier classifier = classifier()) {
            for (int made = 0; made <= count; made++) {
                classifier.prepare();
            }
        }
        try (PrivateClassifier classifier = classifier()) {
            return classifier.classify(spec -> new int[spec.input().size()]).cost();
        } finally {
            offered.clear();
        }
    }

    private PrivateClassifier classifier() {
        return new PrivateClassifier(
                Route.remote(relay.endpoint(), BackendChoice.GC),
                "",
                TicketStock.of(new Home(folder.resolve("home")).tickets(), relay.endpoint()));
    }

    private void killAfter(long bytes, Object... args) throws Exception {
        relay.allow(bytes);
        Process process = start(args);
        relay.awaitHeld();
        process.destroyForcibly().waitFor();
        relay.cutConnections();
    }

    private Process start(Object... args) throws IOException {
        running.set(Run.process(folder.resolve("home"), List.of(), args));
        return running.get();
    }

    private JsonElement clearScores() {
        return Run.of("diagnose", "--clear", "--json", "--model", MODEL, photo)
                .objects()
                .getFirst()
                .get("scores");
    }

    private static String outputOf(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    private static boolean wasPrepared(JsonObject result) {
        return result.getAsJsonObject("cost").get("prepared").getAsBoolean();
    }

    private static long offlineBytes(JsonObject result) {
        return result.getAsJsonObject("cost")
                .getAsJsonObject("offline")
                .get("bytes")
                .getAsLong();
    }
}
