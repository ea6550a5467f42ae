package leafveil.crypto.ckks;

import java.nio.ByteBuffer;
import java.util.List;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;

/** A vector under the key s: {@code body + mask * s} is its encoding times the scale, with a little noise. */
public final class Encrypted {
    final Element body;
    final Element mask;
    final double scale;

    Encrypted(Element body, Element mask, double scale) {
        this.body = body;
        this.mask = mask;
        this.scale = scale;
    }

    /** The size of a fresh one, whose mask travels as a seed. */
    static int freshBytes(List<Modulus> moduli) {
        return Prg.SEED_BYTES + Element.bytes(moduli, Chain.DEGREE);
    }

    static Encrypted read(List<Modulus> moduli, ByteBuffer in, double scale) throws InvalidMessageException {
        byte[] seed = new byte[Prg.SEED_BYTES];
        in.get(seed);
        return new Encrypted(Element.read(moduli, in), Element.uniform(moduli, seed), scale);
    }
}
