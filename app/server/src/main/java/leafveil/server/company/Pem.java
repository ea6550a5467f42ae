package leafveil.server.company;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import leafveil.io.AtomicFile;
import leafveil.io.TextFile;
import leafveil.server.TlsIdentity;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;

/** A key and its certificates in the PEM files that OpenSSL and certificate authorities use. */
final class Pem {

    private Pem() {}

    static void write(TlsIdentity tlsIdentity, Path key, Path certificate) throws IOException {
        write(certificate, tlsIdentity.certificate());
        write(key, new JcaPKCS8Generator(tlsIdentity.key(), null));
    }

    static TlsIdentity read(Path keyFile, Path certificateFile) throws IOException {
        String certificates = TextFile.read(certificateFile);
        PrivateKey key = keyIn(keyFile);
        try {
            List<Certificate> chain = List.copyOf(CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(certificates.getBytes(UTF_8))));
            if (chain.isEmpty() || !belongTogether(key, chain.getFirst())) {
                throw new IOException(keyFile + " is not the key of the first certificate in " + certificateFile);
            }
            return new TlsIdentity(key, chain);
        } catch (GeneralSecurityException e) {
            throw new IOException(certificateFile + " holds no usable certificate: " + e.getMessage(), e);
        }
    }

    private static PrivateKey keyIn(Path file) throws IOException {
        String text = TextFile.read(file);
        var converter = new JcaPEMKeyConverter().setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC");
        String refusal = file + " holds no private key in PEM, or one with a passphrase";
        try (var parser = new PEMParser(new StringReader(text))) {
            for (Object item; (item = parser.readObject()) != null; ) {
                if ((item instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : item) instanceof PrivateKeyInfo key) {
                    return converter.getPrivateKey(key);
                }
            }
        } catch (IOException | IllegalStateException e) {
            throw new IOException(refusal, e);
        }
        throw new IOException(refusal);
    }

    private static boolean belongTogether(PrivateKey key, Certificate certificate) throws GeneralSecurityException {
        var signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "EC" -> "SHA256withECDSA";
                    case "RSA" -> "SHA256withRSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        try {
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (InvalidKeyException | SignatureException _) {
            return false;
        }
    }

    private static void write(Path file, Object contents) throws IOException {
        var text = new StringWriter();
        try (var writer = new JcaPEMWriter(text)) {
            writer.writeObject(contents);
        }
        AtomicFile.write(file, text.toString().getBytes(UTF_8));
    }
}
