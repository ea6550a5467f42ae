package leafveil.images.scene;

import java.util.random.RandomGenerator;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.leaf.Silhouette;
import leafveil.images.leaf.SquareRegion;
import org.jspecify.annotations.Nullable;

/**
 * Another shot of the same leaf.
 *
 * @param surface null to keep the photo's own
 */
public record Scene(@Nullable Surface surface, Lamp lamp, Framing framing) {
    /** How far the shadow falls, as a fraction of the leaf's size. */
    private static final double SHADOW_LENGTH = 0.03;

    /** The light's strength in each primary. */
    public record Lamp(double red, double green, double blue) {
        static final Lamp SAME = new Lamp(1, 1, 1);

        static Lamp random(RandomGenerator random) {
            double strength = Math.exp(random.nextDouble(-0.7, 0.25));
            double warmth = random.nextGaussian(0, 0.13);
            return new Lamp(
                    strength * Math.exp(0.8 * warmth),
                    strength * Math.exp(random.nextGaussian(0, 0.025)),
                    strength * Math.exp(-1.2 * warmth));
        }
    }

    /**
     * Where the leaf lies.
     *
     * @param zoom the leaf's new size in pixels, against its old one
     * @param room the frame's side, against the leaf's
     * @param across from -1 at the frame's left to 1 at its right; {@code down} likewise
     */
    public record Framing(double zoom, double room, double across, double down, double angle) {
        static final Framing CENTRED = new Framing(1, 1.25, 0, 0, 0);
    }

    /** A scene to train on. Its leaf has about as many pixels as a model's input, or fewer, as when it is far away. */
    public static Scene random(Silhouette leaf, RandomGenerator random) {
        double zoom =
                Math.min(1.1, 120 / leaf.place().side()) * (random.nextInt(4) == 0 ? random.nextDouble(0.55, 1) : 1);
        var framing = new Framing(
                zoom,
                random.nextDouble(1.12, 1.4),
                random.nextDouble(-1, 1),
                random.nextDouble(-1, 1),
                random.nextDouble(2 * Math.PI));
        return new Scene(random.nextInt(3) == 0 ? null : Surface.random(random), Lamp.random(random), framing);
    }

    /** Like {@link #random}, but always on another surface, and with all of the leaf's pixels. */
    static Scene restaged(Silhouette leaf, RandomGenerator random) {
        var framing = new Framing(
                Math.min(2, 256 / leaf.place().side()),
                random.nextDouble(1.1, 1.45),
                random.nextDouble(-1, 1),
                random.nextDouble(-1, 1),
                random.nextDouble(2 * Math.PI));
        return new Scene(Surface.random(random), Lamp.random(random), framing);
    }

    /** The scene with {@code leaf}, which was found in {@code photo}. */
    public Picture shoot(Picture photo, Silhouette leaf) {
        SquareRegion place = leaf.place();
        // A leaf's mask stops just inside its edge.
        var whole = new Silhouette(leaf.mask().dilated(1), place);
        int side = (int) Math.ceil(place.side() * framing.zoom * framing.room);
        double slack = (side - place.side() * framing.zoom) / 2;
        double centreX = side / 2.0 + 0.8 * framing.across * slack;
        double centreY = side / 2.0 + 0.8 * framing.down * slack;
        double cos = Math.cos(framing.angle) / framing.zoom;
        double sin = Math.sin(framing.angle) / framing.zoom;
        double fall = SHADOW_LENGTH * place.side();
        return Picture.paint(side, side, (column, row) -> {
            double u = column + 0.5 - centreX;
            double v = row + 0.5 - centreY;
            double x = place.left() + place.side() / 2 + cos * u - sin * v;
            double y = place.top() + place.side() / 2 + sin * u + cos * v;
            double cover = surface == null ? 1 : whole.cover(x, y);
            int colour = cover > 0 ? photo.sample(x, y) : 0;
            if (surface != null && cover < 1) {
                int below =
                        surface.colourAt((double) column / side, (double) row / side, whole.cover(x - fall, y - fall));
                colour = Rgb.mix(below, colour, cover);
            }
            return Rgb.scaled(colour, lamp.red, lamp.green, lamp.blue);
        });
    }
}
