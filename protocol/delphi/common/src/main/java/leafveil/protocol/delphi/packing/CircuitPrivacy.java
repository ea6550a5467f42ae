package leafveil.protocol.delphi.packing;

import leafveil.models.spec.DelphiModelSpec;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Stage;

/** The statistical security that noise flooding gives a model's weights, from the public plan alone. */
public final class CircuitPrivacy {
    private static final int REQUIRED_BITS = 40;

    private CircuitPrivacy() {}

    /** Requires 40 bits under every output policy. */
    public static void require(Plan plan) {
        require(new DelphiModelSpec(plan, OutputPolicy.EXPLAIN));
    }

    public static void require(DelphiModelSpec spec) {
        double bits = bits(spec);
        if (bits < REQUIRED_BITS) {
            throw new IllegalArgumentException("the model's sums are too wide to serve: its weights would have "
                    + (int) bits + " bits of statistical security, not " + REQUIRED_BITS);
        }
    }

    /** Minus the logarithm of the statistical distance, over all replies of one diagnosis. */
    public static double bits(DelphiModelSpec spec) {
        Plan plan = spec.plan();
        double distance = 0;
        for (Stage stage : spec.linearStages()) {
            var packing = new Packing(stage);
            double weightMax = Math.scalb(1.0, stage.weightBits() - 1);
            int leastRange = stage.convs().stream()
                    .mapToInt(conv -> Plan.maxOf(conv.source(), plan.stages()))
                    .min()
                    .orElseThrow();
            // A filter with more weight than this could overflow its ring, and no model has one.
            double filterSum = Math.min(stage.taps() * weightMax, Math.scalb(1.0, stage.ringBits()) / leastRange);
            distance += packing.size() * packing.format().leakage(packing.filtersPerReply() * filterSum, weightMax);
        }
        return -Math.log(distance) / Math.log(2);
    }
}
