package leafveil.crypto.ot;

import leafveil.crypto.CorrelationRobustHash;

/**
 * The correlated tree of Guo and others' Half-Tree. A left child is the hash of its parent, and the right one their
 * sum, so every level sums to delta. A level lies as all left children and then all right ones.
 */
final class HalfTree {
    final long[] nodes = new long[2 * Lpn.LEAVES];

    private final long[] hashes = new long[nodes.length];
    private final CorrelationRobustHash hash;
    private int uses;

    HalfTree(byte[] key) {
        hash = new CorrelationRobustHash(key, Lpn.LEAVES);
    }

    /** Replaces a level of {@code width} nodes by the next. */
    void grow(int width) {
        hash.hash(nodes, width, 0, 0, uses++, hashes);
        for (int i = 0; i < 2 * width; i++) {
            nodes[i] ^= hashes[i];
        }
        System.arraycopy(nodes, 0, nodes, 2 * width, 2 * width);
        System.arraycopy(hashes, 0, nodes, 0, 2 * width);
    }

    /** The sum of {@code count} nodes. */
    long[] sum(int first, int count) {
        long low = 0;
        long high = 0;
        for (int i = 2 * first; i < 2 * (first + count); i += 2) {
            low ^= nodes[i];
            high ^= nodes[i + 1];
        }
        return new long[] {low, high};
    }

    void set(int node, long low, long high) {
        nodes[2 * node] = low;
        nodes[2 * node + 1] = high;
    }

    /** Clears each block's lowest bit, which will carry the choice. */
    static void clearLowestBits(long[] blocks) {
        for (int i = 0; i < blocks.length; i += 2) {
            blocks[i] &= ~1L;
        }
    }

    /** Hashes each leaf to one word, which breaks the correlation. A tree's two calls differ only in the offset. */
    void hashLeaves(long offsetLow, long offsetHigh, long[] words, int at) {
        hash.hash(nodes, Lpn.LEAVES, offsetLow, offsetHigh, ~uses, hashes);
        for (int leaf = 0; leaf < Lpn.LEAVES; leaf++) {
            words[at + leaf] = hashes[2 * leaf];
        }
    }
}
