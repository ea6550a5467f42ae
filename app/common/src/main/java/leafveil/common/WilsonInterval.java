package leafveil.common;

/** Wilson's 95% interval for a share. */
public record WilsonInterval(double low, double high) {
    private static final double Z = 1.959964;

    public static WilsonInterval of(int count, int total) {
        double middle = count + Z * Z / 2;
        double spread = Z * Math.sqrt((double) count * (total - count) / total + Z * Z / 4);
        double scale = total + Z * Z;
        return new WilsonInterval(Math.max(0, (middle - spread) / scale), Math.min(1, (middle + spread) / scale));
    }
}
