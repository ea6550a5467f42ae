package leafveil.images.scene;

import java.util.List;
import java.util.random.RandomGenerator;
import leafveil.images.PhotoRegion;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.leaf.Inspection;

/** Other views of a photo, for training on a backbone's features, which cannot be varied themselves. */
public final class Augmentation {
    private static final int SIDE = 256;
    private static final double MIN_CROP = 0.78;

    private Augmentation() {}

    /** A leaf on a plain surface is mostly moved to another. Any other photo is cropped, turned and relit. */
    public static Picture of(Inspection inspection, RandomGenerator random) {
        Picture view = inspection
                .leafOnSurface()
                .filter(_ -> random.nextInt(5) > 0)
                .map(leaf -> Scene.restaged(leaf.silhouette(), random).shoot(inspection.photo(), leaf.silhouette()))
                .orElseGet(() -> reframed(inspection.photo(), random));
        List<Prop> props = List.of(Prop.values());
        int prop = random.nextInt(3 * props.size());
        Picture dressed = prop < props.size() ? props.get(prop).addTo(view, random) : view;
        // Resampling softens a picture, and a phone's own processing sharpens it.
        double blur = random.nextDouble(-1.2, 0.2);
        return dressed.softened(blur, blur);
    }

    private static Picture reframed(Picture photo, RandomGenerator random) {
        double width = random.nextDouble(MIN_CROP, 1);
        double height = random.nextDouble(MIN_CROP, 1);
        var region = new PhotoRegion(random.nextDouble(1 - width), random.nextDouble(1 - height), width, height);
        Picture part = photo.part(region, SIDE, SIDE);
        boolean mirrored = random.nextBoolean();
        boolean turned = random.nextInt(3) == 0;
        Scene.Lamp lamp = Scene.Lamp.random(random);
        return Picture.paint(SIDE, SIDE, (x, y) -> {
            int column = mirrored ? SIDE - 1 - x : x;
            int colour = turned ? part.colourAt(y, column) : part.colourAt(column, y);
            // A camera corrects about half of a change of light.
            return Rgb.mix(colour, Rgb.scaled(colour, lamp.red(), lamp.green(), lamp.blue()), 0.5);
        });
    }
}
