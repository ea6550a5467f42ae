package leafveil.server.company;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.Trouble;
import leafveil.server.Admission;
import leafveil.server.Events;
import leafveil.server.Server;

/** Turns the server's events into log lines and Prometheus metrics, and answers for its health, on loopback only. */
final class Monitor implements Events, AutoCloseable {
    private final PrometheusMeterRegistry metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Log log;
    private final HttpServer http;

    Monitor(Log log) throws IOException {
        this.log = log;
        http = HttpServer.create();
        http.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    }

    void watch(Server server, int port) throws IOException {
        try {
            http.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (BindException e) {
            throw new IOException(
                    "cannot open port " + port + " for the metrics: " + e.getMessage()
                            + "; choose another with --metrics-port",
                    e);
        }
        new JvmMemoryMetrics().bindTo(metrics);
        new ProcessorMetrics().bindTo(metrics);
        metrics.gauge("leafveil.connections", server, Server::connectionCount);
        metrics.gauge("leafveil.connection.memory.share", server.connections, Admission::shareInUse);
        metrics.gauge("leafveil.request.memory.share", server.requests, Admission::shareInUse);
        http.createContext("/metrics", exchange -> reply(exchange, 200, metrics.scrape()));
        http.createContext("/health", exchange -> {
            Optional<String> wrong = server.fault();
            reply(exchange, wrong.isEmpty() ? 200 : 503, wrong.orElse("ok") + "\n");
        });
        http.start();
    }

    int port() {
        return http.getAddress().getPort();
    }

    @Override
    public void served(String account, String model, Request.Kind kind, Duration took) {
        metrics.timer("leafveil.requests", "model", model, "kind", kind.toString())
                .record(took);
        log.info("served", "account", account, "model", model, "kind", kind, "millis", took.toMillis());
    }

    /** Anyone can cause what happens before a token is shown, so that is counted and not logged. */
    @Override
    public void refused(String account, Trouble trouble) {
        metrics.counter("leafveil.refusals", "reason", trouble.toString()).increment();
        if (!account.isEmpty()) {
            log.warning("refused", "account", account, "reason", trouble);
        }
    }

    @Override
    public void dropped(String account, IOException cause) {
        metrics.counter("leafveil.dropped", "when", account.isEmpty() ? "greeting" : "request")
                .increment();
        if (!account.isEmpty()) {
            log.warning("dropped", "account", account, "cause", String.valueOf(cause.getMessage()));
        }
    }

    @Override
    public void failed(Throwable cause) {
        metrics.counter("leafveil.failures").increment();
        log.error(cause);
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            byte[] body = text.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
