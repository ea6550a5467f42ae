package leafveil.server.company;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import leafveil.models.AtomicFile;
import leafveil.models.TextFile;
import leafveil.server.TlsIdentity;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** A key and its certificates in the PEM files that OpenSSL and certificate authorities use. */
final class Pem {
    private static final int LINE_LENGTH = 64;

    private Pem() {}

    static void write(TlsIdentity identity, Path key, Path certificate) throws IOException {
        try {
            AtomicFile.write(
                    certificate, armoured("CERTIFICATE", identity.certificate().getEncoded()));
        } catch (CertificateException e) {
            throw new IOException(e);
        }
        AtomicFile.write(key, armoured("PRIVATE KEY", identity.key().getEncoded()));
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

    private static byte[] armoured(String kind, byte[] bytes) {
        String lines = Base64.getMimeEncoder(LINE_LENGTH, new byte[] {'\n'}).encodeToString(bytes);
        return ("-----BEGIN " + kind + "-----\n" + lines + "\n-----END " + kind + "-----\n").getBytes(UTF_8);
    }
}
