package leafveil.inference.wire;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;

/** The first exchange on a connection: the parties compare protocol versions, and the client shows its token. */
public final class Greeting {
    private static final int VERSION = 2;
    private static final int MAX_BYTES = 256;

    private Greeting() {}

    public static void offer(Channel channel, byte[] token) throws IOException {
        channel.begin(Step.SET_UP, 0);
        channel.send(message(token));
        if (!Arrays.equals(contents(channel.receive(Integer.BYTES, MAX_BYTES)), verdict(true))) {
            throw new IOException("the server did not accept this client's token");
        }
    }

    public static void accept(Channel channel, byte[] token) throws IOException {
        channel.begin(Step.SET_UP, 0);
        byte[] greeting = channel.receive(Integer.BYTES, MAX_BYTES);
        boolean welcome = MessageDigest.isEqual(greeting, message(token));
        channel.send(message(verdict(welcome)));
        if (!welcome) {
            throw new IOException("the client has another protocol version or a wrong token");
        }
    }

    private static byte[] verdict(boolean welcome) {
        return new byte[] {(byte) (welcome ? 1 : 0)};
    }

    private static byte[] message(byte[] contents) {
        return ByteBuffer.allocate(Integer.BYTES + contents.length)
                .putInt(VERSION)
                .put(contents)
                .array();
    }

    private static byte[] contents(byte[] message) throws IOException {
        int version = ByteBuffer.wrap(message).getInt();
        if (version != VERSION) {
            throw new IOException("the server speaks protocol " + version + ", and this Leafveil speaks " + VERSION);
        }
        return Arrays.copyOfRange(message, Integer.BYTES, message.length);
    }
}
