package leafveil.crypto.ot;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;
import leafveil.crypto.Peer;
import leafveil.crypto.Prg;

/** The receiver for a {@link SilentOtSender}. Its choices are random. Not thread-safe. */
public final class SilentOtReceiver {
    private final Peer sender;
    private final Lpn lpn;
    private final long[] words = new long[Lpn.TREES_PER_MESSAGE * Lpn.LEAVES];
    private int made;
    private int taken;

    public SilentOtReceiver(Peer sender, OtReceiver extension) throws IOException {
        this.sender = sender;
        // The code hides the receiver's choices, so the receiver draws it.
        byte[] codeSeed = Prg.freshSeed();
        long[] choices = Prg.fresh().longs(Lpn.STOCK);
        OtReceiver.Extension first = extension.extend(1, choices);
        long[] stock = first.labels().getFirst();
        HalfTree.clearLowestBits(stock);
        for (int i = 0; i < choices.length; i++) {
            stock[2 * i] |= choices[i] & 1;
        }
        lpn = new Lpn(stock, codeSeed);
        sender.send(codeSeed);
        sender.send(first.message());
    }

    /** The lowest bit of each word is the choice, and the others are those of the sender's word for that choice. */
    public void next(long[] chosen) throws IOException {
        for (int done = 0; done < chosen.length; ) {
            if (taken == made) {
                growTrees();
            }
            int count = Math.min(chosen.length - done, made - taken);
            System.arraycopy(words, taken, chosen, done, count);
            taken += count;
            done += count;
        }
    }

    private void growTrees() throws IOException {
        byte[] bytes = sender.receive(Lpn.MESSAGE_BYTES);
        ByteBuffer message = Bits.wrap(bytes).position(Aes.BLOCK_BYTES);
        var tree = new HalfTree(Arrays.copyOf(bytes, Aes.BLOCK_BYTES));
        taken = 0;
        made = 0;
        for (int i = 0; i < Lpn.TREES_PER_MESSAGE; i++) {
            grow(tree, message);
            if (lpn.encode(tree.nodes)) {
                tree.hashLeaves(0, 0, words, made);
                for (int leaf = 0; leaf < Lpn.LEAVES; leaf++, made++) {
                    words[made] = (words[made] & ~1L) | (tree.nodes[2 * leaf] & 1);
                }
            }
        }
    }

    /** Grows all but one path. The sum of the other leaves is the missing one plus delta. */
    private void grow(HalfTree tree, ByteBuffer message) {
        int hole = 0;
        for (int level = 0, width = 1; level < Lpn.DEPTH; level++, width *= 2) {
            if (level > 0) {
                tree.grow(width);
            }
            tree.set(hole, 0, 0);
            tree.set(hole + width, 0, 0);
            int side = (int) (lpn.levelWord(level, 0) & 1) * width;
            long[] known = tree.sum(side, width);
            tree.set(
                    hole + side,
                    known[0] ^ message.getLong() ^ lpn.levelWord(level, 0),
                    known[1] ^ message.getLong() ^ lpn.levelWord(level, 1));
            hole += width - side;
        }
        HalfTree.clearLowestBits(tree.nodes);
        long[] others = tree.sum(0, Lpn.LEAVES);
        tree.set(hole, others[0] | 1, others[1]);
    }
}
