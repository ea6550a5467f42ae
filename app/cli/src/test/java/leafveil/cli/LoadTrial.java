package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import leafveil.common.Home;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.Inference;
import leafveil.protocol.api.session.Endpoint;
import leafveil.protocol.api.session.Invite;
import leafveil.protocol.api.ticket.TicketStock;
import leafveil.protocol.delphi.client.BackendChoice;
import leafveil.sdk.inference.PrivateClassifier;
import leafveil.sdk.inference.Route;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The figures in {@code docs/server.md}. It takes some minutes and about 6 GB, so it runs only when it is named. */
@Timeout(1800)
class LoadTrial {
    private static final int CLIENTS = 64;
    private static final int DIAGNOSES = 1000;
    private static final int DRIBBLERS = 200;
    private static final int PHASES = 4;

    private final Model model = Zoo.load("tomato");

    private interface Job {
        void run(PrivateClassifier classifier, int number) throws IOException;
    }

    @TempDir
    Path folder;

    private ServerProcess server;
    private Endpoint endpoint;

    LoadTrial() throws IOException {}

    @Test
    void everyAnswerIsRightUnderLoad() throws Exception {
        try (var started = new ServerProcess(folder.resolve("data"), "2g");
                var dribblers = new SlowClients(started.port, DRIBBLERS)) {
            server = started;
            endpoint = Invite.read(server.invite("load", server.port, "--per-day", 99_999, "--per-minute", 99_999));
            for (int phase = 1; phase <= PHASES; phase++) {
                measure(
                        "whole diagnoses, part " + phase,
                        CLIENTS,
                        DIAGNOSES / PHASES,
                        (classifier, number) -> check(classifier, number, false));
            }
            for (int round = 1; round <= 2; round++) {
                measure("tickets made", CLIENTS, 3 * CLIENTS, (classifier, _) -> classifier.prepare());
                measure("from tickets", CLIENTS, 3 * CLIENTS, (classifier, number) -> check(classifier, number, true));
            }
            System.out.printf(
                    "%d dribbling connections were dropped, and %.0f requests told to wait%n",
                    dribblers.dropped(), server.metric("leafveil_refusals_total"));
            assertThat(server.log()).doesNotContain("\"error\"", "dropped");
        }
    }

    private void check(PrivateClassifier classifier, int seed, boolean prepared) throws IOException {
        int[] input = new Random(seed).ints(model.plan().input().size(), 0, 256).toArray();
        Inference result = classifier.classify(input);
        assertThat(result.output()).isEqualTo(model.answer(input, OutputPolicy.EXPLAIN));
        assertThat(result.cost().prepared()).isEqualTo(prepared);
    }

    /** Each client makes one connection, and takes jobs until there are none. */
    private void measure(String name, int clients, int jobs, Job job) throws Exception {
        var next = new AtomicInteger();
        Callable<Integer> client = () -> {
            try (var classifier = new PrivateClassifier(
                            Route.remote(endpoint, BackendChoice.GC),
                            "",
                            TicketStock.of(new Home(folder).tickets(), endpoint))
                    .retrying(_ -> {})) {
                for (int number; (number = next.getAndIncrement()) < jobs; ) {
                    job.run(classifier, name.hashCode() + number);
                }
            }
            return jobs;
        };
        double cpuBefore = serverCpuSeconds();
        long start = System.nanoTime();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Integer> done : threads.invokeAll(Collections.nCopies(clients, client))) {
                done.get();
            }
        }
        double cpu = serverCpuSeconds() - cpuBefore;
        System.out.printf(
                "%s: %d in %.0f s, %.1f for each second of server CPU, %.0f MB live after them%n",
                name, jobs, (System.nanoTime() - start) / 1e9, jobs / cpu, liveMegabytes());
    }

    private double serverCpuSeconds() {
        return server.process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    private double liveMegabytes() throws Exception {
        new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        String.valueOf(server.process.pid()),
                        "GC.run")
                .start()
                .waitFor();
        return server.metric("jvm_memory_used_bytes{area=\"heap\",id=\"PS Old Gen\"") / 1e6;
    }
}
