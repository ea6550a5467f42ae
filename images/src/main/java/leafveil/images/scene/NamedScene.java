package leafveil.images.scene;

import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import leafveil.images.Picture;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.images.scene.Scene.Framing;
import leafveil.images.scene.Scene.Lamp;
import org.jspecify.annotations.Nullable;

/** The fixed scenes that a model is calibrated and measured in. */
@SuppressWarnings("ImmutableEnumChecker") // A scene is records of primitives.
public enum NamedScene {
    AS_IS(null),
    WHITE(on(0xF2F2EE)),
    GREY(on(0x8C8C8C)),
    DARK(on(0x202022)),
    BLUE(on(0x3060B0)),
    RED(on(0xB03030)),
    CARDBOARD(on(0xB08A60)),
    WARM(new Scene(Surface.of(0xDCDCDC), new Lamp(1.15, 1, 0.75), Framing.CENTRED)),
    SHADE(new Scene(Surface.of(0xDCDCDC), new Lamp(0.52, 0.6, 0.7), Framing.CENTRED)),
    OFF_CENTRE(new Scene(Surface.of(0xC8C4BC), Lamp.SAME, new Framing(1, 1.8, 1, -1, 2))),
    FAR(new Scene(Surface.of(0xC8C4BC), Lamp.SAME, new Framing(0.8, 4, -0.5, 0.3, 4))),
    /** The photo as it is, with a drawn hand, ruler or colour card at its edge. */
    PROPS(null);

    private final @Nullable Scene scene;

    NamedScene(@Nullable Scene scene) {
        this.scene = scene;
    }

    private static Scene on(int colour) {
        return new Scene(Surface.of(colour), Lamp.SAME, Framing.CENTRED);
    }

    /** The photo's leaf in this scene. A photo in which none is found stays as it is. */
    public Picture apply(Picture photo) {
        if (this == PROPS) {
            var random = new SplittableRandom(Arrays.hashCode(photo.toArgb()));
            return Prop.random(random).addTo(photo, random);
        }
        if (scene == null) {
            return photo;
        }
        Leaf leaf = Inspection.of(photo).leaf();
        return leaf == null ? photo : scene.shoot(photo, leaf.silhouette());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
