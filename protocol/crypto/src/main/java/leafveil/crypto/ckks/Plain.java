package leafveil.crypto.ckks;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import leafveil.crypto.rlwe.Prime;

/**
 * A polynomial of the slots' subring. Its evaluations in the whole ring come in runs of equal values, so it holds one
 * for each run, and takes microseconds to make.
 */
final class Plain {
    final double[][] runs;

    private Plain(List<Modulus> moduli, Function<Prime, double[]> residues) {
        runs = new double[moduli.size()][];
        for (int limb = 0; limb < runs.length; limb++) {
            runs[limb] = residues.apply(moduli.get(limb).prime());
            moduli.get(limb).sparse().forward(runs[limb]);
        }
    }

    static Plain of(List<Modulus> moduli, double[] coefficients) {
        return new Plain(moduli, prime -> {
            double[] residues = coefficients.clone();
            prime.scale(residues, 1);
            return residues;
        });
    }

    static Plain of(List<Modulus> moduli, List<BigInteger> coefficients) {
        return new Plain(
                moduli,
                prime -> coefficients.stream().mapToDouble(prime::residue).toArray());
    }
}
