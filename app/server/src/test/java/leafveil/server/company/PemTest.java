package leafveil.server.company;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Date;
import leafveil.protocol.api.session.Endpoint;
import leafveil.server.TlsIdentity;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PemTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"RSA, SHA256withRSA", "EC, SHA256withECDSA"})
    void aCompanysKeyIsReadInOpenSslsFormsAndMustMatch(String algorithm, String signature) throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
        var name = new X500Name("CN=company");
        var builder = new JcaX509v3CertificateBuilder(
                name, BigInteger.TEN, Date.from(Instant.EPOCH), Date.from(Instant.now()), name, keys.getPublic());
        Path certificate =
                write("certificate", builder.build(new JcaContentSignerBuilder(signature).build(keys.getPrivate())));
        Path key = write(
                "key", algorithm.equals("RSA") ? keys.getPrivate() : new JcaPKCS8Generator(keys.getPrivate(), null));
        Path other = write("other", new JcaPKCS8Generator(TlsIdentity.generate().key(), null));

        assertThat(Pem.read(key, certificate).pin()).isEqualTo(Endpoint.pinOf(keys.getPublic()));
        assertThatIOException()
                .isThrownBy(() -> Pem.read(other, certificate))
                .withMessageContaining("is not the key of");
        assertThatIOException()
                .isThrownBy(() -> Pem.read(certificate, certificate))
                .withMessageContaining("no private key");
    }

    private Path write(String name, Object item) throws IOException {
        try (var out = new JcaPEMWriter(Files.newBufferedWriter(folder.resolve(name)))) {
            out.writeObject(item);
        }
        return folder.resolve(name);
    }
}
