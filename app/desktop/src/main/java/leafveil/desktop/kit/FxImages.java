package leafveil.desktop.kit;

import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.StackPane;
import leafveil.images.Picture;
import leafveil.images.Rgb;

/** Pictures as JavaFX shows them. */
public final class FxImages {
    private FxImages() {}

    /** Any thread may call this. */
    public static Image of(Picture picture) {
        var image = new WritableImage(picture.width(), picture.height());
        image.getPixelWriter()
                .setPixels(
                        0,
                        0,
                        picture.width(),
                        picture.height(),
                        PixelFormat.getIntArgbInstance(),
                        picture.toArgb(),
                        0,
                        picture.width());
        return image;
    }

    /** On white, where the image is transparent. */
    public static Picture pictureOf(Image image) {
        var pixels = image.getPixelReader();
        return Picture.paint((int) image.getWidth(), (int) image.getHeight(), (x, y) -> {
            int colour = pixels.getArgb(x, y);
            return Rgb.mix(0xFFFFFF, colour, (colour >>> 24) / 255.0);
        });
    }

    public static ImageView view(double side) {
        var view = new ImageView();
        view.setFitWidth(side);
        view.setFitHeight(side);
        view.setPreserveRatio(true);
        return view;
    }

    /** A frame, and its pictures, that follow a size. */
    public static StackPane frame(ObservableValue<Number> side, ImageView... layers) {
        StackPane frame = frame(0, layers);
        Stream.of(
                        frame.minWidthProperty(),
                        frame.minHeightProperty(),
                        frame.maxWidthProperty(),
                        frame.maxHeightProperty())
                .forEach(length -> length.bind(side));
        for (ImageView layer : layers) {
            layer.fitWidthProperty().bind(side);
            layer.fitHeightProperty().bind(side);
        }
        return frame;
    }

    /** A square that holds pictures of any shape, one over the other. */
    public static StackPane frame(double side, Node... layers) {
        var frame = Widgets.styled(new StackPane(layers), "frame");
        frame.setMinSize(side, side);
        frame.setMaxSize(side, side);
        return frame;
    }
}
