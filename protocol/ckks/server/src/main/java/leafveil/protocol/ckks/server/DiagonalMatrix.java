package leafveil.protocol.ckks.server;

import java.util.List;
import leafveil.crypto.ckks.CkksCiphertext;

/** An encrypted matrix, with one ciphertext for each diagonal of its {@link DiagonalEncoding}. */
public final class DiagonalMatrix {
    private List<CkksCiphertext> vectors;

    public DiagonalMatrix(List<CkksCiphertext> vectors) {
        this.vectors = vectors;
    }

    public List<CkksCiphertext> vectors() {
        return vectors;
    }

    int columns() {
        return vectors.size();
    }

    CkksCiphertext get(int diagonal) {
        return vectors.get(Math.floorMod(diagonal, columns()));
    }

    /** The same values, with more levels left. */
    void replaceBy(List<CkksCiphertext> refreshed) {
        vectors = refreshed;
    }
}
