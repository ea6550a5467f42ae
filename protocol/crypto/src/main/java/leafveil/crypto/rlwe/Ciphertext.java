package leafveil.crypto.rlwe;

import java.nio.ByteBuffer;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;

/** An encryption of m modulo 2^k under the key s: {@code body + mask * s = q * m / 2^k + noise}. */
public final class Ciphertext {
    /** The size of a fresh ciphertext, whose mask travels as a seed. */
    public static final int FRESH_BYTES = Prg.SEED_BYTES + Polynomial.PACKED_BYTES;

    final Polynomial body;
    final Polynomial mask;

    Ciphertext(Polynomial body, Polynomial mask) {
        this.body = body;
        this.mask = mask;
    }

    /** An empty sum. It hides nothing until {@link PublicKey#release}. */
    public static Ciphertext zero() {
        return new Ciphertext(Polynomial.zero(), Polynomial.zero());
    }

    /** Reads a result of {@link SecretKey#encrypt}. */
    public static Ciphertext read(byte[] fresh) throws InvalidMessageException {
        ByteBuffer in = Bits.wrap(fresh);
        byte[] seed = new byte[Prg.SEED_BYTES];
        in.get(seed);
        return new Ciphertext(Polynomial.read(in), Polynomial.uniform(seed));
    }

    public void addProduct(Ciphertext encrypted, Polynomial factor) {
        body.addProduct(encrypted.body, factor);
        mask.addProduct(encrypted.mask, factor);
    }

    /** Adds two products, limb by limb, so that each factor is still in the cache for its second use. */
    public void addProducts(Ciphertext first, Polynomial firstFactor, Ciphertext second, Polynomial secondFactor) {
        for (int limb = 0; limb < Ring.LIMBS; limb++) {
            body.addProducts(limb, first.body, firstFactor, second.body, secondFactor);
            mask.addProducts(limb, first.mask, firstFactor, second.mask, secondFactor);
        }
        body.countProducts(2);
        mask.countProducts(2);
    }
}
