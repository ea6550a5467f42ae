package leafveil.common.evaluation;

import leafveil.common.WilsonInterval;

/** Counts of diagnoses against the truth. */
public record Tally(
        int photos, int right, int cropRight, int diagnosed, int diagnosedWrongly, int sick, int sickDiagnosedHealthy) {
    public static final Tally NONE = new Tally(0, 0, 0, 0, 0, 0, 0);

    public Tally plus(Tally other) {
        return new Tally(
                photos + other.photos,
                right + other.right,
                cropRight + other.cropRight,
                diagnosed + other.diagnosed,
                diagnosedWrongly + other.diagnosedWrongly,
                sick + other.sick,
                sickDiagnosedHealthy + other.sickDiagnosedHealthy);
    }

    /** Wilson's 95% interval for the fraction of photos that are right, as in "81 to 86%". */
    public String interval() {
        var interval = WilsonInterval.of(right, photos);
        return Math.round(100 * interval.low()) + " to " + Math.round(100 * interval.high()) + "%";
    }
}
