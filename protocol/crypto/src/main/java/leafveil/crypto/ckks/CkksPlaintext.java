package leafveil.crypto.ckks;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import leafveil.crypto.ring.Modulus;
import leafveil.crypto.ring.Ntt;
import leafveil.crypto.ring.RnsPolynomial;

/**
 * A plaintext in the subring that holds the slots. Its evaluations in the whole ring come in runs of equal values, so
 * it stores one for each run, and takes microseconds to encode.
 */
final class CkksPlaintext {
    private static final int DEGREE = CkksParameters.DEGREE;

    private final double[][] runs;

    private CkksPlaintext(CkksParameters parameters, List<Ntt> base, Function<Modulus, double[]> residues) {
        runs = new double[base.size()][];
        for (int limb = 0; limb < runs.length; limb++) {
            runs[limb] = residues.apply(base.get(limb).modulus());
            parameters.subring.get(limb).forward(runs[limb]);
        }
    }

    static CkksPlaintext encode(CkksParameters parameters, List<Ntt> base, double[] values, double scale) {
        double[] coefficients = parameters.slots.encode(values, scale);
        return new CkksPlaintext(parameters, base, prime -> {
            double[] residues = coefficients.clone();
            prime.scale(residues, 1);
            return residues;
        });
    }

    /** At the top level. */
    static CkksPlaintext of(CkksParameters parameters, List<BigInteger> coefficients) {
        return new CkksPlaintext(
                parameters,
                parameters.base,
                prime -> coefficients.stream().mapToDouble(prime::residue).toArray());
    }

    void addTo(RnsPolynomial sum, int sign) {
        for (int limb = 0; limb < sum.base().size(); limb++) {
            double[] sums = sum.limb(limb);
            int length = DEGREE / runs[limb].length;
            for (int i = 0; i < DEGREE; i++) {
                sums[i] += sign * runs[limb][i / length];
            }
        }
    }

    /** Adds {@code factor} times this plaintext to {@code sum}. */
    void addProductTo(RnsPolynomial sum, RnsPolynomial factor) {
        for (int limb = 0; limb < sum.base().size(); limb++) {
            int length = DEGREE / runs[limb].length;
            for (int run = 0; run < runs[limb].length; run++) {
                sum.modulus(limb).addScaled(sum.limb(limb), factor.limb(limb), runs[limb][run], run * length, length);
            }
        }
    }
}
