package leafveil.images.drawn;

import static leafveil.images.drawn.ValueNoise.ramp;

import java.util.SplittableRandom;

/** The shape of a tomato leaflet, one for each seed, in the unit square, with its stalk at the bottom. */
final class LeafShape {
    private static final double BASE = 0.83;
    private static final double LENGTH = 0.77;

    /**
     * What the blade is like at one point.
     *
     * @param depth the distance in from the edge, negative outside
     * @param vein 1 on a vein and 0 away from any
     * @param relief the height of the surface, which bulges between veins
     */
    record Point(double depth, double vein, double relief) {}

    private final ValueNoise noise;
    private final double bend;
    private final double halfWidth;
    private final double sideVeins;
    private final double lobing;
    private final double crinkle;

    LeafShape(int seed) {
        noise = new ValueNoise(seed);
        var random = new SplittableRandom(seed);
        bend = random.nextDouble(-0.25, 0.25);
        halfWidth = random.nextDouble(0.27, 0.36);
        sideVeins = random.nextDouble(4, 6.5);
        lobing = random.nextDouble(0.18, 0.36);
        crinkle = random.nextDouble(0.002, 0.009);
    }

    Point at(double x, double y) {
        double along = (BASE - y) / LENGTH + 0.012 * noise.at(x, y, 7);
        double across = x - 0.5 - bend * (along - 0.4) * (along - 0.4) + 0.008 * noise.at(y, x, 6);
        double out = Math.abs(across);
        // Side veins sweep towards the tip, and each ends in a tooth.
        double phase = (along - 1.25 * out + 1.1 * out * out) * sideVeins + (across < 0 ? 0.35 : 0);
        double between = phase - Math.floor(phase);
        double toSideVein = Math.min(between, 1 - between);

        double midrib = ramp(0.011 * (1.15 - along), 0.002 * (1 - along), out);
        double sideVein = 0.75 * ramp(0.055 - 0.09 * out, 0, toSideVein);
        double veinlet = 0.3 * ramp(0.1, 0, Math.abs(noise.rough(x, y, 15)));
        double relief = 0.011 * Math.sqrt(toSideVein + 0.02) * ramp(0, 0.05, out)
                + 0.035 * Math.sqrt(out + 0.003)
                - 0.22 * out * out
                + 0.011 * noise.at(x, y, 6)
                + crinkle * Math.abs(noise.rough(x, y, 15));
        double stalk = Math.min(0.011 - out, Math.min(along + 0.17, 0.2 - along));
        return new Point(
                Math.max(depth(along, out, between), stalk), Math.max(midrib, Math.max(sideVein, veinlet)), relief);
    }

    private double depth(double along, double out, double between) {
        if (along <= 0 || along >= 1) {
            return -out - Math.max(-along, along - 1);
        }
        double outline = halfWidth * Math.pow(Math.sin(Math.PI * Math.pow(along, 0.6)), 0.95);
        double notch = between < 0.3 ? ramp(0, 0.3, between) : Math.pow((1 - between) / 0.7, 1.6);
        return outline * (1 - lobing * notch * ramp(0.02, 0.2, along)) - out;
    }
}
