package leafveil.images.drawn;

import static leafveil.images.drawn.ValueNoise.ramp;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.leaf.Mask;

/** Paints one leaf, lit from the upper left, with its shadow on a plain surface. */
public final class LeafPainter {
    private static final int VEIN = 0x9DB87A;
    private static final double SLOPE_STEP = 0.002;

    private record Spot(double x, double y, double radius) {}

    private final LeafShape shape;
    private final ValueNoise noise;
    private final int green;
    private final Lesions lesions;
    private final List<Spot> spots = new ArrayList<>();

    public LeafPainter(int seed, int green, Lesions lesions) {
        shape = new LeafShape(seed);
        noise = new ValueNoise(seed + 1);
        this.green = green;
        this.lesions = lesions;
        var random = new Random(seed);
        while (spots.size() < lesions.count()) {
            var spot = new Spot(
                    random.nextDouble(), random.nextDouble(0.8), lesions.radius() * random.nextDouble(0.55, 1.3));
            if (shape.at(spot.x, spot.y).depth() > 0.015) {
                spots.add(spot);
            }
        }
    }

    public Picture paint(int side, int surface) {
        return Picture.paint(side, side, (column, row) -> {
            double x = (column + 0.5) / side;
            double y = (row + 0.5) / side;
            LeafShape.Point point = shape.at(x, y);
            double cover = ramp(-0.8 / side, 0.8 / side, point.depth());
            return Rgb.mix(cover < 1 ? surfaceAt(x, y, surface) : 0, cover > 0 ? leafAt(x, y, point) : 0, cover);
        });
    }

    /** The pixels that {@link #paint} gives to the leaf. */
    public Mask leaf(int side) {
        return Mask.of(
                side,
                side,
                (x, y) -> shape.at((x + 0.5) / side, (y + 0.5) / side).depth() > 0);
    }

    /** The pixels of the leaf that lie in a spot, not counting its halo. */
    public Mask lesions(int side) {
        Mask leaf = leaf(side);
        return Mask.of(side, side, (x, y) -> leaf.has(x, y) && spotDistance((x + 0.5) / side, (y + 0.5) / side) < 1);
    }

    private int surfaceAt(double x, double y, int surface) {
        double shadow = ramp(-0.03, 0.025, shape.at(x - 0.014, y - 0.018).depth());
        double light = (1.06 - 0.07 * (x + y) + 0.025 * noise.at(x, y, 150)) * (1 - 0.5 * shadow);
        return Rgb.scaled(surface, light, light, light);
    }

    private int leafAt(double x, double y, LeafShape.Point point) {
        double mottle = noise.rough(x, y, 5);
        int colour = Rgb.scaled(green, 1 + 0.14 * mottle, 1 + 0.07 * mottle, 1 - 0.05 * mottle);
        colour = withLesions(Rgb.mix(colour, VEIN, 0.5 * point.vein()), x, y);
        double slope = (shape.at(x + SLOPE_STEP, y + SLOPE_STEP).relief() - point.relief()) / SLOPE_STEP;
        double light = 1 + 0.55 * Math.tanh(slope) + 0.06 * noise.at(x, y, 170);
        return Rgb.mix(Rgb.scaled(colour, light, light, light), 0xFFFFFF, 0.13 * ramp(0.05, 0.6, slope));
    }

    private int withLesions(int colour, double x, double y) {
        double distance = spotDistance(x, y);
        if (distance > lesions.halo() + 1) {
            return colour;
        }
        int haloed = Rgb.mix(colour, lesions.haloColour(), 0.85 * ramp(lesions.halo(), 0.9, distance));
        double ridge = 0.3 * (1 - Math.cos(2 * Math.PI * lesions.rings() * distance));
        double dark = Math.max(ramp(0.45, 0.85, distance), ridge) + 0.3 * noise.rough(x, y, 40);
        return Rgb.mix(haloed, Rgb.mix(lesions.centre(), lesions.rim(), dark), ramp(1.08, 0.92, distance));
    }

    /** How far the nearest spot's centre is, in that spot's radii. */
    private double spotDistance(double x, double y) {
        double least = Double.MAX_VALUE;
        for (Spot spot : spots) {
            least = Math.min(
                    least, ((x - spot.x) * (x - spot.x) + (y - spot.y) * (y - spot.y)) / (spot.radius * spot.radius));
        }
        return Math.sqrt(least) * (1 + 0.3 * noise.rough(x, y, 0.9 / lesions.radius()));
    }
}
