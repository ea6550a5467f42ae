package leafveil.crypto.ckks;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.ring.Ntt;
import leafveil.crypto.ring.RnsPolynomial;

/** A key-switching key, with RNS decomposition and a special prime. */
final class KeySwitchKey {
    private final CkksParameters parameters;
    private final List<CkksCiphertext> parts = new ArrayList<>();

    KeySwitchKey(CkksParameters parameters, ByteBuffer in) throws InvalidMessageException {
        this.parameters = parameters;
        while (parts.size() < parameters.base.size()) {
            parts.add(CkksCiphertext.read(parameters.withSpecial(parameters.base), in, 1));
        }
    }

    static int bytes(CkksParameters parameters) {
        return parameters.base.size() * CkksCiphertext.freshBytes(parameters.withSpecial(parameters.base));
    }

    /** Switches keys: returns an encryption, under the secret key, of {@code factor} times the other key. */
    CkksCiphertext of(RnsPolynomial factor, double scale) {
        List<Ntt> wider = parameters.withSpecial(factor.base());
        RnsPolynomial c0 = RnsPolynomial.zero(wider);
        RnsPolynomial c1 = RnsPolynomial.zero(wider);
        for (int limb = 0; limb < factor.base().size(); limb++) {
            RnsPolynomial digit = factor.digit(limb, wider);
            c0.addProduct(digit, parts.get(limb).c0);
            c1.addProduct(digit, parts.get(limb).c1);
        }
        return new CkksCiphertext(c0.rescale(), c1.rescale(), scale);
    }
}
