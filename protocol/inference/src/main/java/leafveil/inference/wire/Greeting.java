package leafveil.inference.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.InvalidMessageException;

/**
 * The first exchange on a connection. The client shows its token, the server lists its models, and the client names
 * one. It never names a crop. The first two messages start with the protocol's version.
 */
public final class Greeting {
    private static final int VERSION = 5;
    private static final int MAX_OFFER_BYTES = 1024;
    private static final int MAX_REPLY_BYTES = 1 << 18;

    private final byte[] token;

    public Greeting(byte[] token) {
        this.token = token.clone();
    }

    public byte[] token() {
        return token.clone();
    }

    /** The client's side: all the server's models. To be followed by {@link #choose}. */
    public List<Listing> offer(Channel channel) throws IOException {
        channel.begin(Step.SET_UP, 0);
        send(channel, token, List.of());
        DataInputStream in = streamOf(channel.receive(Integer.BYTES, MAX_REPLY_BYTES));
        int version = in.readInt();
        if (version != VERSION) {
            throw new ServerException(
                    Trouble.OTHER_VERSION,
                    "the server speaks protocol " + version + ", and this Leafveil speaks " + VERSION,
                    null);
        }
        List<Listing> listings = new ArrayList<>();
        try {
            for (byte code : in.readNBytes(in.readUnsignedByte())) {
                Trouble.check(code);
            }
            while (in.available() > 0) {
                String name = in.readUTF();
                String extractor = in.readUTF();
                boolean preferred = in.readBoolean();
                List<String> crops = new ArrayList<>();
                for (String crop = in.readUTF(); !crop.isEmpty(); crop = in.readUTF()) {
                    crops.add(crop);
                }
                listings.add(new Listing(name, crops, extractor, preferred));
            }
        } catch (EOFException | IllegalArgumentException _) {
            throw new InvalidMessageException("a garbled list of models");
        }
        return listings;
    }

    public static void choose(Channel channel, Listing model) throws IOException {
        channel.send(model.name().getBytes(UTF_8));
    }

    /** The server's side of {@link #choose}. */
    public static Listing receiveChoice(Channel channel, List<Listing> listings) throws IOException {
        String name = new String(channel.receive(1, MAX_OFFER_BYTES), UTF_8);
        return listings.stream()
                .filter(listing -> listing.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidMessageException("the name of a model that was not offered"));
    }

    /** The server's side, to be followed by {@link #welcome} or {@link #refuse}. */
    public static Greeting receive(Channel channel) throws IOException {
        channel.begin(Step.SET_UP, 0);
        DataInputStream in = streamOf(channel.receive(Integer.BYTES, MAX_OFFER_BYTES));
        if (in.readInt() != VERSION) {
            send(channel, new byte[0], List.of());
            throw new IOException("the client speaks another protocol");
        }
        return new Greeting(in.readNBytes(in.readUnsignedByte()));
    }

    public static void welcome(Channel channel, List<Listing> listings) throws IOException {
        send(channel, new byte[0], listings);
    }

    public static void refuse(Channel channel, Trouble trouble) throws IOException {
        send(channel, new byte[] {trouble.code()}, List.of());
    }

    private static void send(Channel channel, byte[] head, List<Listing> listings) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeInt(VERSION);
        out.writeByte(head.length);
        out.write(head);
        for (Listing listing : listings) {
            out.writeUTF(listing.name());
            out.writeUTF(listing.extractor());
            out.writeBoolean(listing.preferred());
            for (String crop : listing.crops()) {
                out.writeUTF(crop);
            }
            out.writeUTF("");
        }
        channel.send(bytes.toByteArray());
    }

    private static DataInputStream streamOf(byte[] message) {
        return new DataInputStream(new ByteArrayInputStream(message));
    }
}
