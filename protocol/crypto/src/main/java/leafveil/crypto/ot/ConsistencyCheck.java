package leafveil.crypto.ot;

import java.io.IOException;
import java.util.List;
import leafveil.crypto.Bits;
import leafveil.crypto.Peer;
import leafveil.crypto.Prg;

/**
 * SoftSpoken's check that the receiver made the same choices for every group of delta's bits. After the transfers, the
 * sender draws a linear hash, and the correlation must hold between the hashes of the labels and of the choices.
 *
 * <p>Java has no carry-less product, so the hash is not a polynomial. It adds each transfer into one of 256 buckets,
 * eight times over, and then takes 64 random sums of buckets. A non-zero vector hashes to zero with probability 2^-63.
 *
 * <p>The lowest bit of delta is public, so that bit of the labels needs no check, and carries the choices.
 */
public final class ConsistencyCheck {
    private static final int SUMS = Long.SIZE;
    private static final int ROUNDS = Long.BYTES;
    private static final int BUCKETS = 1 << Byte.SIZE;

    private static final int WORDS = 2;

    private static final int RESPONSE_BYTES = SUMS * WORDS * Long.BYTES;

    /** What one check adds to the traffic. */
    public static final int BYTES = OtSender.messageBytes(SUMS, 1) + Prg.SEED_BYTES + RESPONSE_BYTES;

    private final Prg random;
    private final long[] buckets = new long[ROUNDS * BUCKETS * WORDS];

    private ConsistencyCheck(byte[] challenge) {
        random = new Prg(challenge);
    }

    /** The receiver's side, once it has sent the extensions' messages. */
    public static void prove(Peer sender, OtReceiver receiver, List<OtReceiver.Extension> extensions)
            throws IOException {
        // One more transfer for each sum keeps the choices' hash secret.
        OtReceiver.Extension pad = receiver.extend(1, Prg.fresh().longs(SUMS));
        sender.send(pad.message());
        var hash = new ConsistencyCheck(sender.receive(Prg.SEED_BYTES));
        for (OtReceiver.Extension extension : extensions) {
            hash.add(extension.labels(), extension.choices());
        }
        sender.send(Bits.toBytes(hash.finish(pad.labels().getFirst(), Bits.word(pad.choices(), 0))));
    }

    /** The sender's side, with the zero labels of the same extensions. It covers the receiver's trees too. */
    public static boolean verify(Peer receiver, OtSender sender, List<List<long[]>> extensions) throws IOException {
        long[] pad = sender.extend(receiver.receive(OtSender.messageBytes(SUMS, 1)), SUMS, 1)
                .getFirst();
        byte[] challenge = Prg.freshSeed();
        receiver.send(challenge);
        var hash = new ConsistencyCheck(challenge);
        extensions.forEach(labels ->
                hash.add(labels, new byte[Bits.packedBytes(labels.size(), labels.getFirst().length / 2)]));
        long[] own = hash.finish(pad, 0);

        long[] claimed = Bits.toWords(receiver.receive(RESPONSE_BYTES));
        long difference = 0;
        for (int at = 0; at < own.length; at += WORDS) {
            long chosen = -(claimed[at] & 1);
            difference |= own[at] ^ claimed[at] ^ (chosen & sender.delta().low());
            difference |=
                    own[at + 1] ^ claimed[at + 1] ^ (chosen & sender.delta().high());
        }
        return difference == 0 && sender.treesAreConsistent();
    }

    private void add(List<long[]> wires, byte[] choices) {
        long[] places = random.longs(wires.size() * wires.getFirst().length / 2);
        int transfer = 0;
        for (long[] labels : wires) {
            for (int i = 0; i < labels.length; i += 2, transfer++) {
                add(withChoice(labels[i], choices[transfer >>> 3] >>> (transfer & 7)), labels[i + 1], places[transfer]);
            }
        }
    }

    private void add(long low, long high, long places) {
        for (int round = 0; round < ROUNDS; round++) {
            int at = WORDS * (round * BUCKETS + ((int) (places >>> (Byte.SIZE * round)) & (BUCKETS - 1)));
            buckets[at] ^= low;
            buckets[at + 1] ^= high;
        }
    }

    private long[] finish(long[] padLabels, long padChoices) {
        long[] members = random.longs(ROUNDS * BUCKETS);
        long[] sums = new long[SUMS * WORDS];
        for (int sum = 0; sum < SUMS; sum++) {
            long low = withChoice(padLabels[WORDS * sum], padChoices >>> sum);
            long high = padLabels[WORDS * sum + 1];
            for (int bucket = 0; bucket < members.length; bucket++) {
                long member = -(members[bucket] >>> sum & 1);
                low ^= member & buckets[WORDS * bucket];
                high ^= member & buckets[WORDS * bucket + 1];
            }
            sums[WORDS * sum] = low;
            sums[WORDS * sum + 1] = high;
        }
        return sums;
    }

    private static long withChoice(long low, long choice) {
        return (low & ~1L) | (choice & 1);
    }
}
