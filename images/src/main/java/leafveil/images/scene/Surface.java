package leafveil.images.scene;

import java.util.random.RandomGenerator;
import leafveil.images.Rgb;
import leafveil.images.drawn.ValueNoise;

/**
 * Something plain to lay a leaf on.
 *
 * @param texture how much its brightness varies from spot to spot
 * @param slope how much its brightness falls from one corner to the other
 * @param shadow how much of the light the leaf's shadow takes
 */
public record Surface(int colour, double texture, double slope, double shadow) {
    private static final ValueNoise NOISE = new ValueNoise(1);

    static Surface of(int colour) {
        return new Surface(colour, 0.04, 0.15, 0.3);
    }

    static Surface random(RandomGenerator random) {
        double grey = random.nextDouble(10, 255);
        int colour = switch (random.nextInt(5)) {
            case 0 -> Rgb.of(random.nextDouble(225, 250), random.nextDouble(228, 246), random.nextDouble(218, 250));
            case 1, 2 -> Rgb.of(grey * random.nextDouble(0.95, 1.05), grey, grey * random.nextDouble(0.95, 1.08));
            case 3 ->
                Rgb.scaled(0xB08A60, grey / 400 + 0.55, grey / 400 + 0.55, grey / 400 + random.nextDouble(0.4, 0.7));
            default -> random.nextInt(1 << 24);
        };
        return new Surface(
                colour,
                random.nextDouble(0.08),
                random.nextDouble(-0.3, 0.3),
                Math.max(0, random.nextDouble(-0.4, 0.6)));
    }

    /** The colour at a point of the unit square, where the leaf shades {@code shaded} of the light. */
    int colourAt(double x, double y, double shaded) {
        double light = (1 + slope * (1 - x - y) / 2 + texture * NOISE.at(x, y, 60)) * (1 - shadow * shaded);
        return Rgb.scaled(colour, light, light, light);
    }
}
