package leafveil.crypto.ckks;

import java.nio.ByteBuffer;
import java.util.List;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;
import leafveil.crypto.ring.Ntt;
import leafveil.crypto.ring.RnsPolynomial;

/** A ciphertext under the key s: {@code c0 + c1 * s} is the encoded vector times the scale, plus noise. */
public final class CkksCiphertext {
    final RnsPolynomial c0;
    final RnsPolynomial c1;
    final double scale;

    CkksCiphertext(RnsPolynomial c0, RnsPolynomial c1, double scale) {
        this.c0 = c0;
        this.c1 = c1;
        this.scale = scale;
    }

    /** The size of a fresh ciphertext, whose c1 travels as a seed. */
    static int freshBytes(List<Ntt> base) {
        return Prg.SEED_BYTES + RnsPolynomial.bytes(base, CkksParameters.DEGREE);
    }

    static CkksCiphertext read(List<Ntt> base, ByteBuffer in, double scale) throws InvalidMessageException {
        byte[] seed = new byte[Prg.SEED_BYTES];
        in.get(seed);
        return new CkksCiphertext(RnsPolynomial.read(base, in), RnsPolynomial.uniform(base, seed), scale);
    }
}
