package leafveil.images.scene;

import java.util.random.RandomGenerator;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.drawn.ValueNoise;

/** A synthetic negative example: an object on a plain surface, often in a leaf's colours. */
public final class Decoy {
    private static final int SIDE = 128;
    private static final int PATTERNS = 6;

    private final ValueNoise noise;
    private final Surface surface;
    private final int[] colours = new int[3];
    private final int pattern;
    private final int corners;
    private final double frequency;
    private final double stretch;
    private final double wobble;
    private final double roughness;
    private final double shading;

    private Decoy(RandomGenerator random) {
        noise = new ValueNoise(random.nextInt());
        surface = Surface.random(random);
        for (int i = 0; i < colours.length; i++) {
            colours[i] = colour(random);
        }
        pattern = random.nextInt(PATTERNS);
        corners = random.nextBoolean() ? random.nextInt(3, 7) : 60;
        frequency = Math.exp(random.nextDouble(0.7, 3.4));
        stretch = Math.exp(random.nextDouble(1));
        wobble = Math.max(0, random.nextDouble(-0.3, 0.8));
        roughness = random.nextDouble(0.3);
        shading = random.nextDouble(0.9);
    }

    public static Picture paint(RandomGenerator random) {
        var decoy = new Decoy(random);
        return Picture.paint(SIDE, SIDE, (x, y) -> decoy.colourAt((x + 0.5) / SIDE - 0.5, (y + 0.5) / SIDE - 0.5));
    }

    private static int colour(RandomGenerator random) {
        double green = random.nextDouble(30, 220);
        return random.nextInt(5) == 0
                ? random.nextInt(1 << 24)
                : Rgb.of(green * random.nextDouble(0.45, 1.3), green, green * random.nextDouble(0.2, 1));
    }

    private int colourAt(double x, double y) {
        double sector = 2 * Math.PI / corners;
        double toFace = (Math.atan2(y, x * stretch) + Math.PI) % sector - sector / 2;
        double reach = Math.hypot(x * stretch, y) * Math.cos(toFace) / Math.cos(sector / 2);
        double out = reach / 0.4 + wobble * noise.rough(x, y, 4);
        if (out > 1) {
            return surface.colourAt(x + 0.5, y + 0.5, 0);
        }
        int colour = Rgb.mix(colours[0], colours[1], patternAt(x, y, reach));
        colour = Rgb.mix(colour, colours[2], ValueNoise.ramp(0.15, 0.4, noise.rough(y, x, 3)));
        double light = 1
                + shading * (0.3 - 0.6 * out * out - x + 0.5 * noise.rough(-x, y, 6))
                + roughness * noise.rough(x, y, 40);
        return Rgb.scaled(colour, light, light, light);
    }

    private double patternAt(double x, double y, double reach) {
        double bend = wobble * 6 * noise.at(x, y, 5);
        return switch (pattern) {
            case 0 -> 0;
            case 1 -> ValueNoise.ramp(-0.5, 0.5, noise.rough(x, y, frequency));
            case 2 -> ValueNoise.ramp(-0.4, 0.4, Math.sin(4 * frequency * x + bend));
            case 3 -> ValueNoise.ramp(-0.2, 0.2, Math.sin(3 * frequency * x + bend) * Math.sin(3 * frequency * y));
            case 4 -> ValueNoise.ramp(-0.5, 0.5, Math.sin(5 * frequency * reach + bend));
            default -> ValueNoise.ramp(-0.6, 0.6, noise.rough(x + bend / 60, y / 6, 20 + frequency));
        };
    }
}
