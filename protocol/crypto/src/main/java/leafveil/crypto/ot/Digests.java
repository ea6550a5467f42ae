package leafveil.crypto.ot;

import org.bouncycastle.crypto.digests.SHA256Digest;

final class Digests {
    private Digests() {}

    /** The hash of the parts, one after another. */
    static byte[] sha256(byte[]... parts) {
        var digest = new SHA256Digest();
        for (byte[] part : parts) {
            digest.update(part, 0, part.length);
        }
        byte[] hash = new byte[digest.getDigestSize()];
        digest.doFinal(hash, 0);
        return hash;
    }
}
