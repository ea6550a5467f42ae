package leafveil.protocol.api.session;

import java.net.InetSocketAddress;
import java.security.PublicKey;
import leafveil.io.Sha256;

/** All that a client needs to reach a server. It holds a secret, and does not print it. */
public final class Endpoint {
    public static final String TLS_VERSION = "TLSv1.3";

    private final InetSocketAddress address;
    private final byte[] pin;
    private final byte[] token;

    /** {@code pin} is the {@link #pinOf} the server's key. */
    public Endpoint(InetSocketAddress address, byte[] pin, byte[] token) {
        this.address = address;
        this.pin = pin.clone();
        this.token = token.clone();
    }

    public static byte[] pinOf(PublicKey key) {
        return Sha256.of(key.getEncoded());
    }

    public InetSocketAddress address() {
        return address;
    }

    public byte[] pin() {
        return pin.clone();
    }

    public byte[] token() {
        return token.clone();
    }

    @Override
    public String toString() {
        String host = address.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
