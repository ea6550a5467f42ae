package leafveil.protocol.delphi.packing;

import leafveil.crypto.Seed;

/**
 * The seeds of the c1 polynomials on one connection: first the public key's, and then each query's in turn. The server
 * draws their root, so that nothing in its replies is the client's choice.
 */
public final class PublicSeeds {
    private final Seed root;
    private int used;

    public PublicSeeds(byte[] root) {
        this.root = new Seed(root);
    }

    public byte[] next() {
        used = Math.incrementExact(used);
        return root.child(used).bytes();
    }
}
