package leafveil.sdk.inference;

import java.security.MessageDigest;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.X509TrustManager;
import leafveil.protocol.api.session.Endpoint;

/** Trusts one server key, and no certificate authority. */
public final class PinnedTrust implements X509TrustManager {
    private final byte[] pin;

    public PinnedTrust(byte[] pin) {
        this.pin = pin;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        if (!MessageDigest.isEqual(pin, Endpoint.pinOf(chain[0].getPublicKey()))) {
            throw new CertificateException("its key is not the one expected");
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("a client trusts no clients");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
