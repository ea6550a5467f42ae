package leafveil.crypto.circuit;

import java.util.List;

/** A function of two numbers, one from each party. Bits go from the least significant up. */
public interface Circuit {
    int inputBits();

    int outputBits();

    <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right);
}
