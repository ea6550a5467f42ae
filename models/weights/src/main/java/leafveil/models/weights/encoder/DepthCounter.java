package leafveil.models.weights.encoder;

import java.util.Collections;
import java.util.List;

/** Counts the multiplicative depth. */
final class DepthCounter implements MatrixArithmetic<Integer> {
    @Override
    public Integer apply(Dense layer, Integer input) {
        return input + 1;
    }

    @Override
    public List<Integer> split(Integer input, int heads) {
        return Collections.nCopies(heads, input + 1);
    }

    @Override
    public Integer join(List<Integer> heads) {
        return Collections.max(heads) + 1;
    }

    @Override
    public Integer gram(Integer input) {
        return input + 1;
    }

    @Override
    public Integer times(Integer left, Integer right) {
        return Math.max(left, right) + 1;
    }

    @Override
    public Integer square(Integer input) {
        return input + 1;
    }

    @Override
    public Integer plus(Integer left, Integer right) {
        return Math.max(left, right);
    }

    @Override
    public Integer plus(Integer input, double constant) {
        return input;
    }
}
