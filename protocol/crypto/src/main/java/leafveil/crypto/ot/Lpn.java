package leafveil.crypto.ot;

import leafveil.crypto.Aes;
import leafveil.crypto.Bits;
import leafveil.crypto.Prg;

/**
 * Ferret's LPN expansion, which both parties run alike. A round spends a stock of correlated OTs on trees, whose leaves
 * differ between the parties by delta at one place each, and adds a public linear code of the rest of the stock. The
 * sums are fresh correlated OTs, of which the last become the next stock.
 *
 * <p>An OT is a block whose lowest bit is 0 at the sender, and the choice at the receiver. The sizes are emp-ot's {@code ferret_b10}
 * with twice its noise, against an attack on the code's sparse rows that {@code docs/security.md} works out.
 */
final class Lpn {
    static final int DEPTH = 9;
    static final int LEAVES = 1 << DEPTH;
    static final int TREES = 1700;
    static final int SECRETS = 1 << Short.SIZE;
    static final int STOCK = SECRETS + TREES * DEPTH;
    static final int USABLE_TREES = TREES - Math.ceilDiv(STOCK, LEAVES);

    static final int TREES_PER_MESSAGE = 34;
    /** The hash key, and a block for each level. */
    static final int MESSAGE_BYTES = Aes.BLOCK_BYTES * (1 + TREES_PER_MESSAGE * DEPTH);

    static final int SECRETS_PER_LEAF = 10;

    private final Prg code;
    private final byte[] places = new byte[LEAVES * SECRETS_PER_LEAF * Short.BYTES];
    private long[] stock;
    private long[] nextStock = new long[2 * STOCK];
    private int tree;

    Lpn(long[] stock, byte[] codeSeed) {
        this.stock = stock;
        code = new Prg(codeSeed);
    }

    /** A word of the transfer that hides one level of the current tree. */
    long levelWord(int level, int word) {
        return stock[2 * (SECRETS + tree * DEPTH + level) + word];
    }

    /** Turns the current tree's leaves into transfers. False where they are kept as stock. */
    boolean encode(long[] leaves) {
        code.fill(places);
        addSecrets(leaves, stock, places);
        int kept = tree++ - USABLE_TREES;

        if (kept >= 0) {
            int at = kept * leaves.length;
            System.arraycopy(leaves, 0, nextStock, at, Math.min(leaves.length, nextStock.length - at));
        }
        if (tree == TREES) {
            long[] spent = stock;
            stock = nextStock;
            nextStock = spent;
            tree = 0;
        }
        return kept < 0;
    }

    private static void addSecrets(long[] leaves, long[] secrets, byte[] places) {
        for (int leaf = 0; leaf < LEAVES; leaf++) {
            long low = leaves[2 * leaf];
            long high = leaves[2 * leaf + 1];
            for (int i = 0; i < SECRETS_PER_LEAF; i++) {
                int at = 2 * Bits.unsignedShort(places, leaf * SECRETS_PER_LEAF + i);
                low ^= secrets[at];
                high ^= secrets[at + 1];
            }
            leaves[2 * leaf] = low;
            leaves[2 * leaf + 1] = high;
        }
    }
}
