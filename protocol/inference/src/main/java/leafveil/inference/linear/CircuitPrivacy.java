package leafveil.inference.linear;

import leafveil.models.plan.Plan;
import leafveil.models.plan.Release;
import leafveil.models.plan.Stage;
import leafveil.models.plan.Terms;

/** How well the noise flood hides a model's weights. It is worked out from the public plan alone. */
public final class CircuitPrivacy {
    private static final int REQUIRED_BITS = 40;

    private CircuitPrivacy() {}

    /** Under every policy. */
    public static void require(Plan plan) {
        require(new Terms(plan, Release.EXPLAIN));
    }

    public static void require(Terms terms) {
        double bits = bits(terms);
        if (bits < REQUIRED_BITS) {
            throw new IllegalArgumentException("the model's sums are too wide to serve: its weights would have "
                    + (int) bits + " bits of statistical security, not " + REQUIRED_BITS);
        }
    }

    /** Minus the logarithm of the statistical distance, over all replies of one diagnosis. */
    public static double bits(Terms terms) {
        Plan plan = terms.plan();
        double distance = 0;
        for (Stage stage : terms.linearStages()) {
            var packing = new Packing(stage);
            double weightMax = Math.scalb(1.0, stage.weightBits() - 1);
            int leastRange = stage.links().stream()
                    .mapToInt(link -> Plan.maxOf(link.source(), plan.stages()))
                    .min()
                    .orElseThrow();
            // A filter with more weight than this could overflow its ring, and no model has one.
            double filterSum = Math.min(stage.taps() * weightMax, Math.scalb(1.0, stage.ringBits()) / leastRange);
            distance += packing.size() * packing.format().leakage(packing.filtersPerReply() * filterSum, weightMax);
        }
        return -Math.log(distance) / Math.log(2);
    }
}
