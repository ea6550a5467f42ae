package leafveil.protocol.delphi.packing;

import leafveil.models.spec.DelphiModelSpec;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Stage;

/** Whether BFV's noise stays within its budget for a model in the worst case, from the public plan alone. */
public final class NoiseBound {
    private NoiseBound() {}

    /** Under every output policy. */
    public static void require(Plan plan) {
        require(new DelphiModelSpec(plan, OutputPolicy.EXPLAIN));
    }

    public static void require(DelphiModelSpec spec) {
        Plan plan = spec.plan();
        for (Stage stage : spec.linearStages()) {
            var packing = new Packing(stage);
            int leastRange = stage.convs().stream()
                    .mapToInt(conv -> Plan.maxOf(conv.source(), plan.stages()))
                    .min()
                    .orElseThrow();
            // A filter with more weight than this could overflow its ring, and no model has one.
            double filterSum = Math.min(
                    Math.scalb((double) stage.taps(), stage.weightBits() - 1),
                    Math.scalb(1.0, stage.ringBits()) / leastRange);
            if (!packing.format().bears(packing.filtersPerReply() * filterSum)) {
                throw new IllegalArgumentException(
                        "the model's sums are too wide to serve: their noise could outgrow a ciphertext");
            }
        }
    }
}
