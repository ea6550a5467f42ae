package leafveil.images.drawn;

/** Smooth, seeded value noise over the plane, from -1 to 1. */
public record ValueNoise(int seed) {
    /** Noise with features about {@code 1 / frequency} wide. */
    public double at(double x, double y, double frequency) {
        double u = x * frequency + 1024;
        double v = y * frequency + 1024;
        int column = (int) u;
        int row = (int) v;
        double across = ease(u - column);
        double top = corner(column, row) + across * (corner(column + 1, row) - corner(column, row));
        double bottom = corner(column, row + 1) + across * (corner(column + 1, row + 1) - corner(column, row + 1));
        return top + ease(v - row) * (bottom - top);
    }

    /** Three octaves of noise. */
    public double rough(double x, double y, double frequency) {
        return 0.57 * at(x, y, frequency) + 0.29 * at(y, -x, 2.1 * frequency) + 0.14 * at(-x, y, 4.3 * frequency);
    }

    /** Smoothstep: 0 where {@code value} is {@code from}, and 1 where it is {@code to}. */
    public static double ramp(double from, double to, double value) {
        return ease(Math.max(0, Math.min(1, (value - from) / (to - from))));
    }

    private static double ease(double fraction) {
        return fraction * fraction * (3 - 2 * fraction);
    }

    private double corner(int column, int row) {
        int hash = column * 0x27D4EB2F + row * 0x165667B1 + seed * 0x61C88647;
        hash = (hash ^ hash >>> 15) * 0x2C1B3C6D;
        hash = (hash ^ hash >>> 12) * 0x297A2D39;
        return (hash ^ hash >>> 15) / (double) Integer.MAX_VALUE;
    }
}
