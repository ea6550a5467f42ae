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
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.session.Request;
import leafveil.server.MemoryPool;
import leafveil.server.Server;
import leafveil.server.ServerEvents;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the server's events into log lines and Prometheus metrics, and answers for its health, on loopback only. */
final class Monitor implements ServerEvents, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
    private final PrometheusMeterRegistry metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final HttpServer http;

    Monitor() throws IOException {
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
        metrics.counter("leafveil.suspensions");
        new JvmMemoryMetrics().bindTo(metrics);
        new ProcessorMetrics().bindTo(metrics);
        metrics.gauge("leafveil.connections", server, Server::connectionCount);
        metrics.gauge("leafveil.connection.memory.share", server.connections, MemoryPool::fractionInUse);
        metrics.gauge("leafveil.request.memory.share", server.requests, MemoryPool::fractionInUse);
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
        LOG.atInfo()
                .addKeyValue("account", account)
                .addKeyValue("model", model)
                .addKeyValue("kind", kind)
                .addKeyValue("millis", took.toMillis())
                .log("served");
    }

    /** Anyone can cause what happens before a token is shown, so that is counted and not logged. */
    @Override
    public void refused(String account, ErrorCode code) {
        metrics.counter("leafveil.refusals", "reason", code.toString()).increment();
        if (!account.isEmpty()) {
            LOG.atWarn()
                    .addKeyValue("account", account)
                    .addKeyValue("reason", code)
                    .log("refused");
        }
    }

    @Override
    public void suspended(String account) {
        metrics.counter("leafveil.suspensions").increment();
        LOG.atError()
                .addKeyValue("account", account)
                .addKeyValue("cause", "its client failed a check")
                .log("suspended");
    }

    @Override
    public void dropped(String account, IOException cause) {
        metrics.counter("leafveil.dropped", "when", account.isEmpty() ? "greeting" : "request")
                .increment();
        if (!account.isEmpty()) {
            LOG.atWarn()
                    .addKeyValue("account", account)
                    .addKeyValue("cause", cause.getMessage())
                    .setCause(cause)
                    .log("dropped");
        }
    }

    @Override
    public void failed(Throwable cause) {
        metrics.counter("leafveil.failures").increment();
        LOG.atError()
                .addKeyValue("cause", cause instanceof IOException ? cause.getMessage() : cause.toString())
                .setCause(cause)
                .log("failed");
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
