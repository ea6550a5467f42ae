package leafveil.protocol.api.session;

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
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.VersionMismatchException;

/**
 * The first exchange on a connection. The client shows its token, the server lists its models, and the client names
 * one. It never names a crop. The first two messages start with the protocol's version.
 */
public final class Handshake {
    private static final int VERSION = 6;
    private static final int MAX_OFFER_BYTES = 1024;
    private static final int MAX_REPLY_BYTES = 1 << 18;

    private final byte[] token;

    public Handshake(byte[] token) {
        this.token = token.clone();
    }

    public byte[] token() {
        return token.clone();
    }

    /** The client's side: all the server's models. To be followed by {@link #choose}. */
    public List<ModelListing> offer(Channel channel) throws IOException {
        channel.begin(ProtocolStep.SET_UP, 0);
        send(channel, token, List.of());
        DataInputStream in = streamOf(channel.receive(Integer.BYTES, MAX_REPLY_BYTES));
        int version = in.readInt();
        if (version != VERSION) {
            throw new VersionMismatchException(version, VERSION);
        }
        List<ModelListing> listings = new ArrayList<>();
        try {
            for (byte code : in.readNBytes(in.readUnsignedByte())) {
                Request.requireAccepted(code);
            }
            while (in.available() > 0) {
                String name = in.readUTF();
                String extractor = in.readUTF();
                boolean preferred = in.readBoolean();
                List<String> crops = new ArrayList<>();
                for (String crop = in.readUTF(); !crop.isEmpty(); crop = in.readUTF()) {
                    crops.add(crop);
                }
                listings.add(new ModelListing(name, crops, extractor, preferred));
            }
        } catch (EOFException | IllegalArgumentException _) {
            throw new InvalidMessageException("a garbled list of models");
        }
        return listings;
    }

    public static void choose(Channel channel, ModelListing model) throws IOException {
        channel.send(model.name().getBytes(UTF_8));
    }

    /** The server's side of {@link #choose}. */
    public static ModelListing receiveChoice(Channel channel, List<ModelListing> listings) throws IOException {
        String name = new String(channel.receive(1, MAX_OFFER_BYTES), UTF_8);
        return listings.stream()
                .filter(listing -> listing.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidMessageException("the name of a model that was not offered"));
    }

    /** The server's side, to be followed by {@link #welcome} or {@link #refuse}. */
    public static Handshake receive(Channel channel) throws IOException {
        channel.begin(ProtocolStep.SET_UP, 0);
        DataInputStream in = streamOf(channel.receive(Integer.BYTES, MAX_OFFER_BYTES));
        if (in.readInt() != VERSION) {
            send(channel, new byte[0], List.of());
            throw new IOException("the client speaks another protocol");
        }
        return new Handshake(in.readNBytes(in.readUnsignedByte()));
    }

    public static void welcome(Channel channel, List<ModelListing> listings) throws IOException {
        send(channel, new byte[0], listings);
    }

    public static void refuse(Channel channel, ErrorCode error) throws IOException {
        send(channel, new byte[] {(byte) error.code()}, List.of());
    }

    private static void send(Channel channel, byte[] head, List<ModelListing> listings) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeInt(VERSION);
        out.writeByte(head.length);
        out.write(head);
        for (ModelListing listing : listings) {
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
