package leafveil.protocol.api.channel;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.Flushable;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLException;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;

/** A channel on a socket. A message is its step and its stage, a byte each, its length in four, and its contents. */
public final class SocketChannel implements Channel {
    public static final int HEADER_BYTES = 6;

    private static final int TLS_RECORD_BYTES = 16 << 10;
    private static final Executor POSTERS = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("leafveil-poster").daemon().factory());

    private final DataInputStream in;
    private final DataOutputStream out;
    private final Flushable beneath;
    private final int timeoutSeconds;
    private final AtomicLong sent = new AtomicLong();
    private CompletableFuture<?> posting = CompletableFuture.completedFuture(null);
    private int tag;

    /** Reads give up after the socket's timeout. {@code beneath} is what a secure socket writes to. */
    public SocketChannel(Socket socket, Flushable beneath) throws IOException {
        this.beneath = beneath;
        socket.setTcpNoDelay(true);
        timeoutSeconds = Math.ceilDiv(socket.getSoTimeout(), 1000);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), TLS_RECORD_BYTES));
    }

    @Override
    public void begin(ProtocolStep step, int stage) {
        tag = step.code() << Byte.SIZE | (stage & 0xFF);
    }

    @Override
    public void send(byte[] message) throws IOException {
        awaitPosted();
        write(tag, message);
    }

    @Override
    public void post(List<byte[]> messages) throws IOException {
        awaitPosted();
        int ownTag = tag;
        posting = CompletableFuture.runAsync(
                () -> {
                    try {
                        for (byte[] message : messages) {
                            write(ownTag, message);
                        }
                    } catch (IOException e) {
                        throw new CompletionException(e);
                    }
                },
                POSTERS);
    }

    @Override
    public byte[] receive(int leastBytes, int mostBytes) throws IOException {
        try {
            if ((firstByte() << Byte.SIZE | in.readUnsignedByte()) != tag) {
                throw new InvalidMessageException("a message out of turn");
            }
            long length = Integer.toUnsignedLong(in.readInt());
            if (length < leastBytes || length > mostBytes) {
                String due = leastBytes == mostBytes ? "" + mostBytes : leastBytes + " to " + mostBytes;
                throw new InvalidMessageException("a wrong length: " + length + " bytes where " + due + " were due");
            }
            return Bits.read(in, (int) length);
        } catch (IOException e) {
            throw explained(e);
        }
    }

    /** Reads the next byte. The timeout does not count while the other party is still receiving what was posted. */
    private int firstByte() throws IOException {
        while (true) {
            long before = sent.get();
            try {
                return in.readUnsignedByte();
            } catch (SocketTimeoutException e) {
                if (sent.get() == before) {
                    throw e;
                }
            }
        }
    }

    private void write(int ownTag, byte[] message) throws IOException {
        try {
            out.writeShort(ownTag);
            out.writeInt(message.length);
            out.write(message);
            out.flush();
            beneath.flush();
            sent.incrementAndGet();
        } catch (IOException e) {
            throw explained(e);
        }
    }

    private void awaitPosted() throws IOException {
        try {
            posting.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
        }
    }

    private IOException explained(IOException failure) {
        return switch (failure) {
            case SocketTimeoutException _ ->
                new IOException("the other party sent nothing for " + timeoutSeconds + " s", failure);
            case EOFException _, SocketException _ -> new IOException("the other party hung up", failure);
            case SSLException _ -> new IOException("the secure connection broke: " + failure.getMessage(), failure);
            default -> failure;
        };
    }
}
