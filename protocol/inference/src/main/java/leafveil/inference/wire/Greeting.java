package leafveil.inference.wire;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import leafveil.crypto.InvalidMessageException;

/**
 * The first exchange on a connection. The client shows its token and names a model, and the server lists its models.
 * Each message starts with the protocol's version.
 */
public final class Greeting {
    private static final int VERSION = 4;
    private static final int MAX_OFFER_BYTES = 1024;
    private static final int MAX_REPLY_BYTES = 1 << 18;

    private final byte[] token;
    private final String model;

    public Greeting(byte[] token, String model) {
        this.token = token.clone();
        this.model = model;
    }

    public byte[] token() {
        return token.clone();
    }

    /** As {@link Listing#find} takes it. */
    public String model() {
        return model;
    }

    /** The client's side: all the server's models, among which is the one asked for. */
    public List<Listing> offer(Channel channel) throws IOException {
        channel.begin(Step.SET_UP, 0);
        send(channel, token, List.of(model.substring(0, Math.min(model.length(), MAX_OFFER_BYTES / 4))));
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
                listings.add(new Listing(in.readUTF(), in.readUTF()));
            }
        } catch (EOFException | IllegalArgumentException _) {
            throw new InvalidMessageException("a garbled list of models");
        }
        if (Listing.find(listings, model).isEmpty()) {
            String names = listings.stream().map(Listing::name).collect(Collectors.joining(", "));
            throw new ServerException(
                    Trouble.NO_SUCH_MODEL,
                    "the server has no model '" + model + "'; it has " + (names.isEmpty() ? "none" : names),
                    null);
        }
        return listings;
    }

    /** The server's side, to be followed by {@link #welcome} or {@link #refuse}. */
    public static Greeting receive(Channel channel) throws IOException {
        channel.begin(Step.SET_UP, 0);
        DataInputStream in = streamOf(channel.receive(Integer.BYTES, MAX_OFFER_BYTES));
        if (in.readInt() != VERSION) {
            send(channel, new byte[0], List.of());
            throw new IOException("the client speaks another protocol");
        }
        return new Greeting(in.readNBytes(in.readUnsignedByte()), in.readUTF());
    }

    public static void welcome(Channel channel, List<Listing> listings) throws IOException {
        send(
                channel,
                new byte[0],
                listings.stream()
                        .flatMap(listing -> Stream.of(listing.name(), listing.crop()))
                        .toList());
    }

    public static void refuse(Channel channel, Trouble trouble) throws IOException {
        send(channel, new byte[] {trouble.code()}, List.of());
    }

    private static void send(Channel channel, byte[] head, List<String> texts) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeInt(VERSION);
        out.writeByte(head.length);
        out.write(head);
        for (String text : texts) {
            out.writeUTF(text);
        }
        channel.send(bytes.toByteArray());
    }

    private static DataInputStream streamOf(byte[] message) {
        return new DataInputStream(new ByteArrayInputStream(message));
    }
}
