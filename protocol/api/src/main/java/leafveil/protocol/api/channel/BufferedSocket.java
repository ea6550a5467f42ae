package leafveil.protocol.api.channel;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/**
 * A buffered socket to run TLS over, which otherwise makes one system call for each record sent and two for each
 * received. A full record nearly always has more behind it, so it is held until a short one, or {@link #flush}. One
 * thread may read while one writes.
 */
public final class BufferedSocket extends Socket implements Flushable {
    private static final int BUFFER_BYTES = 80 << 10;
    private static final int FULL_RECORD_BYTES = 16_000;

    private @Nullable OutputStream out;
    private @Nullable InputStream in;
    private volatile boolean sent;

    /** A listener whose connections are of this kind. */
    public static ServerSocket listen(InetSocketAddress address, int backlog) throws IOException {
        return new ServerSocket(address.getPort(), backlog, address.getAddress()) {
            @Override
            public Socket accept() throws IOException {
                var socket = new BufferedSocket();
                implAccept(socket);
                return socket;
            }
        };
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        OutputStream buffer = buffer();
        return new FilterOutputStream(buffer) {
            @Override
            public void write(byte[] record, int from, int length) throws IOException {
                sent = true;
                buffer.write(record, from, length);
                if (length < FULL_RECORD_BYTES) {
                    buffer.flush();
                }
            }

            @Override
            public void flush() {}
        };
    }

    @Override
    public InputStream getInputStream() throws IOException {
        if (in == null) {
            in = new BufferedInputStream(super.getInputStream(), BUFFER_BYTES);
        }
        return in;
    }

    @Override
    public void flush() throws IOException {
        buffer().flush();
    }

    /** Whether anything has been written. Any thread may ask. */
    public boolean hasSent() {
        return sent;
    }

    private OutputStream buffer() throws IOException {
        if (out == null) {
            out = new BufferedOutputStream(super.getOutputStream(), BUFFER_BYTES);
        }
        return out;
    }
}
