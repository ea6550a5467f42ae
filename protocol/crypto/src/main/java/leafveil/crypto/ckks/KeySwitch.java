package leafveil.crypto.ckks;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.InvalidMessageException;

/** Moves a product with another key to the owner's key, one prime's residue at a time, under a special prime. */
final class KeySwitch {
    private final Chain chain;
    private final List<Encrypted> parts = new ArrayList<>();

    KeySwitch(Chain chain, ByteBuffer in) throws InvalidMessageException {
        this.chain = chain;
        while (parts.size() < chain.moduli.size()) {
            parts.add(Encrypted.read(chain.withSpecial(chain.moduli), in, 1));
        }
    }

    static int bytes(Chain chain) {
        return chain.moduli.size() * Encrypted.freshBytes(chain.withSpecial(chain.moduli));
    }

    /** An encryption of {@code factor} times the other key. */
    Encrypted of(Element factor, double scale) {
        List<Modulus> wider = chain.withSpecial(factor.moduli);
        Element body = Element.zero(wider);
        Element mask = Element.zero(wider);
        for (int limb = 0; limb < factor.moduli.size(); limb++) {
            Element digit = factor.digit(limb, wider);
            body.addProduct(digit, parts.get(limb).body);
            mask.addProduct(digit, parts.get(limb).mask);
        }
        return new Encrypted(body.dividedByLast(), mask.dividedByLast(), scale);
    }
}
