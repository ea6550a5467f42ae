package leafveil.server;

import java.io.IOException;
import java.math.BigInteger;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import leafveil.protocol.api.session.Endpoint;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A server's TLS key and certificates. Clients trust it by the pin of its key, whoever signed it. */
public final class TlsIdentity {
    private static final Duration VALIDITY = Duration.ofDays(20 * 365);

    private final PrivateKey key;
    private final List<Certificate> chain;
    private final SSLContext context;

    /** The server's own certificate comes first. */
    public TlsIdentity(PrivateKey key, List<Certificate> chain) throws GeneralSecurityException, IOException {
        this.key = key;
        this.chain = List.copyOf(chain);
        // The store never leaves memory, so it needs neither a password nor PKCS12's slow key derivation.
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("server", key, new char[0], chain.toArray(Certificate[]::new));
        var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, new char[0]);
        context = SSLContext.getInstance(Endpoint.TLS_VERSION);
        context.init(managers.getKeyManagers(), new TrustManager[0], null);
    }

    public static TlsIdentity generate() throws IOException {
        try {
            var generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            return new TlsIdentity(keys.getPrivate(), List.of(selfSigned(keys)));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IOException("cannot make the server's certificate: " + e.getMessage(), e);
        }
    }

    public PrivateKey key() {
        return key;
    }

    public Certificate certificate() {
        return chain.getFirst();
    }

    public byte[] pin() {
        return Endpoint.pinOf(certificate().getPublicKey());
    }

    /** The server's end of TLS 1.3 on a connection. The handshake comes with the first read. */
    SSLSocket secure(Socket socket) throws IOException {
        var secure = (SSLSocket) context.getSocketFactory().createSocket(socket, null, true);
        secure.setEnabledProtocols(new String[] {Endpoint.TLS_VERSION});
        return secure;
    }

    private static Certificate selfSigned(KeyPair keys) throws GeneralSecurityException, OperatorCreationException {
        var name = new X500Name("CN=Leafveil server");
        Instant now = Instant.now();
        var builder = new JcaX509v3CertificateBuilder(
                name, BigInteger.ONE, Date.from(now), Date.from(now.plus(VALIDITY)), name, keys.getPublic());
        return new JcaX509CertificateConverter()
                .getCertificate(builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
    }
}
