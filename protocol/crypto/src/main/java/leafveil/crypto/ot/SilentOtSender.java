package leafveil.crypto.ot;

import java.io.IOException;
import java.nio.ByteBuffer;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;
import leafveil.crypto.Delta;
import leafveil.crypto.Peer;
import leafveil.crypto.Prg;

/**
 * The sender of random oblivious transfers by Ferret, of Yang and others. After the set-up it only sends, about a third of a byte for each transfer. Not thread-safe.
 */
public final class SilentOtSender {
    /** The memory that a sender holds: two stocks, and one message's OTs. */
    public static final int MEMORY_BYTES = Aes.BLOCK_BYTES * (2 * Lpn.STOCK + Lpn.TREES_PER_MESSAGE * Lpn.LEAVES);

    private final Peer receiver;
    private final Delta delta;
    private final Lpn lpn;
    private final Prg roots = Prg.fresh();
    private final long[] zeros = new long[Lpn.TREES_PER_MESSAGE * Lpn.LEAVES];
    private final long[] ones = new long[zeros.length];
    private int made;
    private int taken;

    /** Gets its first stock from an extension. */
    public SilentOtSender(Peer receiver, OtSender extension) throws IOException {
        this.receiver = receiver;
        delta = extension.delta();
        byte[] codeSeed = receiver.receive(Prg.SEED_BYTES);
        long[] stock = extension
                .extend(receiver.receive(OtSender.messageBytes(Lpn.STOCK, 1)), Lpn.STOCK, 1)
                .getFirst();
        HalfTree.clearLowestBits(stock);
        lpn = new Lpn(stock, codeSeed);
    }

    /** About what this many transfers send. */
    public static long bytes(long transfers) {
        return transfers * Lpn.MESSAGE_BYTES * Lpn.TREES / Lpn.TREES_PER_MESSAGE / Lpn.USABLE_TREES / Lpn.LEAVES;
    }

    /** Fills both arrays with random words. Of each pair the receiver gets one, and the sender cannot tell which. */
    public void next(long[] forZero, long[] forOne) throws IOException {
        for (int done = 0; done < forZero.length; ) {
            if (taken == made) {
                growTrees();
            }
            int count = Math.min(forZero.length - done, made - taken);
            System.arraycopy(zeros, taken, forZero, done, count);
            System.arraycopy(ones, taken, forOne, done, count);
            taken += count;
            done += count;
        }
    }

    private void growTrees() throws IOException {
        byte[] key = Prg.freshSeed();
        byte[] bytes = new byte[Lpn.MESSAGE_BYTES];
        ByteBuffer message = Bits.wrap(bytes).put(key);
        var tree = new HalfTree(key);
        taken = 0;
        made = 0;
        for (int i = 0; i < Lpn.TREES_PER_MESSAGE; i++) {
            grow(tree, message);
            if (lpn.encode(tree.nodes)) {
                tree.hashLeaves(0, 0, zeros, made);
                tree.hashLeaves(delta.low(), delta.high(), ones, made);
                made += Lpn.LEAVES;
            }
        }
        receiver.send(bytes);
    }

    /** Of each level, the receiver can unmask the sum of the left nodes or that of the right ones. */
    private void grow(HalfTree tree, ByteBuffer message) {
        long[] root = roots.longs(2);
        tree.set(0, root[0], root[1]);
        tree.set(1, root[0] ^ delta.low(), root[1] ^ delta.high());
        for (int level = 0; level < Lpn.DEPTH; level++) {
            if (level > 0) {
                tree.grow(1 << level);
            }
            long[] left = tree.sum(0, 1 << level);
            message.putLong(left[0] ^ lpn.levelWord(level, 0)).putLong(left[1] ^ lpn.levelWord(level, 1));
        }
        HalfTree.clearLowestBits(tree.nodes);
    }
}
