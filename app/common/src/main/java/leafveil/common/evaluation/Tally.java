package leafveil.common.evaluation;

/** Counts of diagnoses against the truth. */
public record Tally(
        int photos, int right, int cropRight, int diagnosed, int diagnosedWrongly, int sick, int sickDiagnosedHealthy) {
    public static final Tally NONE = new Tally(0, 0, 0, 0, 0, 0, 0);

    private static final double Z_95 = 1.96;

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
        double spread = Z_95 * Math.sqrt((double) right * (photos - right) / photos + Z_95 * Z_95 / 4);
        double middle = right + Z_95 * Z_95 / 2;
        double percent = 100 / (photos + Z_95 * Z_95);
        return Math.round((middle - spread) * percent) + " to " + Math.round((middle + spread) * percent) + "%";
    }
}
