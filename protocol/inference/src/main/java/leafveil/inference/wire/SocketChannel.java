package leafveil.inference.wire;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import javax.net.ssl.SSLException;
import leafveil.crypto.InvalidMessageException;

/** A channel on a socket. A message is its step and its stage, a byte each, its length in four, and its contents. */
public final class SocketChannel implements Channel {
    public static final int HEADER_BYTES = 6;

    private static final int TLS_RECORD_BYTES = 16 << 10;

    private final DataInputStream in;
    private final DataOutputStream out;
    private final int timeoutSeconds;
    private int tag;

    /** Reads give up after the socket's timeout. */
    public SocketChannel(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        timeoutSeconds = Math.ceilDiv(socket.getSoTimeout(), 1000);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), TLS_RECORD_BYTES));
    }

    @Override
    public void begin(Step step, int stage) {
        tag = step.code() << Byte.SIZE | (stage & 0xFF);
    }

    @Override
    public void send(byte[] message) throws IOException {
        try {
            out.writeShort(tag);
            out.writeInt(message.length);
            out.write(message);
            out.flush();
        } catch (IOException e) {
            throw explained(e);
        }
    }

    @Override
    public byte[] receive(int leastBytes, int mostBytes) throws IOException {
        try {
            if (in.readUnsignedShort() != tag) {
                throw new InvalidMessageException("a message out of turn");
            }
            long length = Integer.toUnsignedLong(in.readInt());
            if (length < leastBytes || length > mostBytes) {
                String due = leastBytes == mostBytes ? "" + mostBytes : leastBytes + " to " + mostBytes;
                throw new InvalidMessageException("a wrong length: " + length + " bytes where " + due + " were due");
            }
            byte[] message = new byte[(int) length];
            in.readFully(message);
            return message;
        } catch (IOException e) {
            throw explained(e);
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
