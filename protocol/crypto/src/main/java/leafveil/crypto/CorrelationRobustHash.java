package leafveil.crypto;

import java.nio.LongBuffer;

/**
 * The circular correlation-robust hash {@code H(x, i) = AES(K) ^ K} with {@code K = sigma(x) ^ i}, on many 128-bit
 * blocks at a time. Sigma is the linear orthomorphism of Guo, Katz, Wang and Yu. The tweak i is a block's index and a
 * use's number. It is not safe for blocks that the adversary chose. An attack's cost falls with the blocks under one
 * key, so the key is a counter that starts at random, as in Guo, Katz, Wang, Weng and Yu (2020). Both parties must hash
 * the same uses in the same order.
 */
public final class CorrelationRobustHash {
    private static final int BLOCKS_PER_KEY = 256;

    private final Aes aes;
    private final byte[] aesKey;
    private final byte[] keys;
    private final LongBuffer keyWords;
    private final byte[] encrypted;
    private int lastUse = Integer.MIN_VALUE;
    private int blocksUnderKey;

    public CorrelationRobustHash(byte[] key, int mostBlocks) {
        aes = Aes.permutation(key);
        aesKey = key.clone();
        keys = new byte[mostBlocks * Aes.BLOCK_BYTES];
        keyWords = Bits.wrap(keys).asLongBuffer();
        encrypted = new byte[keys.length];
    }

    /** Hashes the first {@code count} blocks, each plus the offset. A block is two words, the low one first. */
    public void hash(long[] blocks, int count, long offsetLow, long offsetHigh, int use, long[] hashes) {
        if (use != lastUse) {
            beginUse(use, count);
        }
        int words = 2 * count;
        for (int i = 0; i < words; i += 2) {
            long low = blocks[i] ^ offsetLow;
            long high = blocks[i + 1] ^ offsetHigh;
            hashes[i] = high ^ i;
            hashes[i + 1] = high ^ low ^ use;
        }
        keyWords.put(0, hashes, 0, words);
        aes.encrypt(keys, count * Aes.BLOCK_BYTES, encrypted);
        for (int i = 0; i < words; i++) {
            hashes[i] ^= Bits.word(encrypted, i);
        }
    }

    private void beginUse(int use, int count) {
        if (blocksUnderKey > 0 && blocksUnderKey + count > BLOCKS_PER_KEY) {
            Bits.wrap(aesKey).putLong(0, Bits.word(aesKey, 0) + 1);
            aes.rekey(aesKey);
            blocksUnderKey = 0;
        }
        blocksUnderKey += count;
        lastUse = use;
    }
}
