package leafveil.crypto.garbling;

import java.nio.LongBuffer;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;

/**
 * The half-gates hash {@code H(x, i) = AES(K) ^ K} with {@code K = sigma(x) ^ i}, on a whole wire at a time. Sigma is
 * the linear orthomorphism of Guo, Katz, Wang and Yu. The tweak i is a lane's number and a use's. Each batch has a key
 * of its own, so that work spent on one batch is of no use against another.
 */
final class LabelHash {
    private final Aes aes;
    private final byte[] keys;
    private final LongBuffer keyWords;
    private final byte[] encrypted;

    LabelHash(byte[] key, int lanes) {
        aes = Aes.permutation(key);
        keys = new byte[lanes * Aes.BLOCK_BYTES];
        keyWords = Bits.wrap(keys).asLongBuffer();
        encrypted = new byte[keys.length];
    }

    /** Hashes each label, plus the offset, into {@code hashes}. */
    void hash(long[] labels, long offsetLow, long offsetHigh, int use, long[] hashes) {
        for (int i = 0; i < labels.length; i += 2) {
            long low = labels[i] ^ offsetLow;
            long high = labels[i + 1] ^ offsetHigh;
            hashes[i] = high ^ i;
            hashes[i + 1] = high ^ low ^ use;
        }
        keyWords.put(0, hashes);
        aes.encrypt(keys, keys.length, encrypted);
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] ^= Bits.word(encrypted, i);
        }
    }
}
