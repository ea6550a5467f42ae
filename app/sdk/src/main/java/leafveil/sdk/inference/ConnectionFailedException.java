package leafveil.sdk.inference;

import java.net.SocketTimeoutException;
import java.security.cert.CertificateException;
import java.time.Duration;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.session.Endpoint;

/** The server could not be reached, did not answer the TLS handshake in time, or showed another key. */
public final class ConnectionFailedException extends ServerException {
    /** As {@code HOST:PORT}. */
    public final String address;

    public final Duration timeout;

    ConnectionFailedException(Endpoint server, Duration timeout, Exception cause) {
        super(codeOf(cause), cause);
        address = server.toString();
        this.timeout = timeout;
    }

    private static ErrorCode codeOf(Exception cause) {
        if (cause.getCause() instanceof CertificateException) {
            return ErrorCode.WRONG_KEY;
        }
        return cause instanceof SocketTimeoutException ? ErrorCode.TIMEOUT : ErrorCode.UNREACHABLE;
    }
}
