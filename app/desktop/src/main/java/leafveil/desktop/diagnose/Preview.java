package leafveil.desktop.diagnose;

import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.segments;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.FxImages;
import leafveil.desktop.kit.Messages;
import leafveil.desktop.kit.NonNullValues;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.kit.Widgets;
import leafveil.desktop.work.Photo;
import leafveil.desktop.work.PictureCache;
import leafveil.images.PhotoRegion;
import leafveil.images.Picture;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.HeatMap;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignI;

/** The photo, plain or with what the model or the colours show. */
final class Preview extends VBox {
    private static final int PIXELS = 800;
    private static final int MARK = 0x00B7FF;

    private enum Layer {
        PHOTO,
        HEAT_MAP,
        DISCOLOURED
    }

    private final PictureCache pictures;
    private final SerialExecutor executor = new SerialExecutor("preview");
    private final ImageView view = named("photo", FxImages.view(0));
    private final ObjectProperty<Layer> layer = new SimpleObjectProperty<>(Layer.PHOTO);
    private final SegmentedButton layers = segments("preview", List.of(Layer.values()), layer);

    Preview(
            PictureCache pictures,
            ObservableValue<@Nullable Photo> photo,
            ObservableValue<Number> side,
            BiConsumer<Photo, PhotoRegion> boxed) {
        this.pictures = pictures;
        Label caption = named("caption", styled(new Label(), Styles.TEXT_MUTED));
        caption.textProperty().bind(NonNullValues.in(photo).map(Photo::name));
        caption.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        view.accessibleTextProperty().bind(caption.textProperty());
        Node missing = shownWhen(view.imageProperty().isNull(), icon(MaterialDesignI.IMAGE_OUTLINE, "quiet", "large"));
        getStyleClass().addAll("column", "preview");
        minWidthProperty().bind(side);
        maxWidthProperty().bind(side);
        StackPane frame = FxImages.frame(side, view);
        frame.getChildren()
                .addAll(
                        missing,
                        new BoxSelector(
                                view,
                                box -> Optional.ofNullable(photo.getValue())
                                        .ifPresent(whole -> boxed.accept(whole, box))));
        Node hint = shownWhen(
                view.imageProperty().isNotNull(),
                Widgets.label(Messages.text("preview.box"), Styles.TEXT_MUTED, Styles.TEXT_SMALL));
        getChildren().addAll(frame, layers, hint, caption);
        photo.subscribe(now -> {
            view.setImage(null);
            show(now);
        });
        NonNullValues.in(photo)
                .flatMap(now -> now.state)
                .map(Photo.State.Done.class::isInstance)
                .subscribe((_, _) -> show(photo.getValue()));
        layer.subscribe((_, _) -> show(photo.getValue()));
    }

    private void show(@Nullable Photo photo) {
        if (photo == null) {
            return;
        }
        Optional<Diagnosis> diagnosis = photo.diagnosis();
        HeatMap map = diagnosis.map(Diagnosis::heatMap).orElse(null);
        boolean hasLeaf = diagnosis.map(Diagnosis::discoloured).isPresent();
        layers.getButtons().get(1).setDisable(map == null);
        layers.getButtons().get(2).setDisable(!hasLeaf);
        Layer wanted = layer.get();
        executor.runLatest(
                () -> {
                    Picture picture = pictures.of(photo);
                    Leaf leaf = wanted == Layer.DISCOLOURED && hasLeaf
                            ? Inspection.of(picture).leaf()
                            : null;
                    Picture shown = (leaf == null ? picture : leaf.marked(picture, MARK)).within(PIXELS);
                    return FxImages.of(
                            wanted == Layer.HEAT_MAP && map != null ? map.over(shown, HeatMap.USUAL_OPACITY) : shown);
                },
                view::setImage,
                _ -> view.setImage(null));
    }
}
