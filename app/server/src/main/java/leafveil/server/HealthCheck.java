package leafveil.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.BooleanSupplier;
import leafveil.protocol.api.channel.BufferedSocket;

/** Answers a balancer's {@code GET /health} on the server's own port. Anyone can ask, so it gives no reason. */
final class HealthCheck {
    private static final int MAX_BYTES = 2048;

    private HealthCheck() {}

    /**
     * Returns false, with nothing read, unless the connection starts with an HTTP GET. TLS never starts with a letter.
     */
    static boolean answers(BufferedSocket socket, BooleanSupplier healthy) throws IOException {
        InputStream in = socket.getInputStream();
        in.mark(1);
        int first = in.read();
        in.reset();
        if (first != 'G') {
            return false;
        }
        // Closing with bytes unread would reset the connection.
        var request = new StringBuilder();
        while (request.length() < MAX_BYTES && request.indexOf("\r\n\r\n") < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            request.append((char) next);
        }
        String status = !request.toString().startsWith("GET /health ")
                ? "404 Not Found"
                : healthy.getAsBoolean() ? "200 OK" : "503 Service Unavailable";
        socket.getOutputStream().write(("HTTP/1.0 " + status + "\r\nContent-Length: 0\r\n\r\n").getBytes(US_ASCII));
        return true;
    }
}
