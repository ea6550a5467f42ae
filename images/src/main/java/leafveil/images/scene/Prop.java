package leafveil.images.scene;

import java.util.List;
import java.util.random.RandomGenerator;
import leafveil.images.Picture;
import leafveil.images.Rgb;

/** Things that people hold beside a leaf, drawn at a photo's edge so that a model learns to ignore them. */
public enum Prop {
    RULER,
    COLOUR_CARD,
    HAND;

    private static final int CLEAR = -1;
    private static final int[] RULERS = {0xF0F0EA, 0xE8C840, 0xC8A070, 0xB0B4B8};
    private static final int FINGERS = 4;

    static Prop random(RandomGenerator random) {
        List<Prop> all = List.of(values());
        return all.get(random.nextInt(all.size()));
    }

    public Picture addTo(Picture photo, RandomGenerator random) {
        int edge = random.nextInt(4);
        double depth = random.nextDouble(0.1, 0.17) * (this == RULER ? 1 : 1.6);
        double length = this == RULER ? 1.2 : random.nextDouble(0.3, 0.5);
        double start = random.nextDouble(1) * (1 - length);
        double tilt = random.nextDouble(-0.08, 0.08);
        int[] palette = random.ints(24, 0, 1 << 24).toArray();
        return Picture.paint(photo.width(), photo.height(), (x, y) -> {
            double across = (x + 0.5) / photo.width();
            double down = (y + 0.5) / photo.height();
            double along = ((edge < 2 ? across : down) - start) / length;
            double inward = edge < 2 ? down : across;
            double in = ((edge % 2 == 0 ? inward : 1 - inward) + tilt * (along - 0.5)) / depth;
            int colour = along < 0 || along >= 1 || in >= 1 ? CLEAR : colourAt(along, Math.max(0, in), palette);
            return colour == CLEAR ? photo.colourAt(x, y) : colour;
        });
    }

    /** Both places are from 0 to 1: along the photo's edge, and in from it. */
    private int colourAt(double along, double in, int[] palette) {
        return switch (this) {
            case RULER -> {
                boolean tick = along * 50 % 1 < 0.25 && in > ((int) (along * 50) % 5 == 0 ? 0.45 : 0.72);
                yield tick ? 0x202020 : RULERS[palette[0] % RULERS.length];
            }
            case COLOUR_CARD ->
                along * 6 % 1 < 0.15 || in * 4 % 1 > 0.85
                        ? 0x181818
                        : palette[((int) (along * 6)) * 4 + (int) (in * 4)];
            case HAND -> {
                double off = 2 * (along * FINGERS % 1) - 1;
                double tip = 1 - 0.5 * Math.abs(along - 0.5) - 0.2 * off * off;
                double light = 1 - 0.35 * off * off * off * off - 0.1 * in;
                int skin = Rgb.mix(0x5A3824, 0xF0C4A4, (palette[0] & 0xFF) / 255.0);
                yield in > tip ? CLEAR : Rgb.scaled(skin, light, light, light);
            }
        };
    }
}
