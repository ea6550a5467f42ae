package leafveil.desktop.diagnose;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.section;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.FxImages;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.work.FindingText;
import leafveil.images.drawn.DrawnLeaf;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignD;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;
import org.kordamp.ikonli.materialdesign2.MaterialDesignT;
import org.kordamp.ikonli.materialdesign2.MaterialDesignW;

/** The first thing that a user sees: where to drop a photo, how to take it, and leaves to try. */
final class Guide extends VBox {
    private static final int SAMPLE_SIDE = 80;

    private final SerialExecutor painter = new SerialExecutor("samples");

    Guide(PhotoInput photoInput) {
        getStyleClass().add("column");
        Node drop = styled(
                grown(column(
                        icon(MaterialDesignT.TRAY_ARROW_DOWN),
                        label(text("guide.drop"), "headline"),
                        muted(text("guide.private")))),
                "drop-zone");
        VBox tips = card(
                section(text("guide.how")),
                tip(MaterialDesignL.LEAF, "guide.pick"),
                tip(MaterialDesignS.SPROUT, "guide.lay"),
                tip(MaterialDesignW.WEATHER_PARTLY_CLOUDY, "guide.light"),
                tip(MaterialDesignC.CROP_FREE, "guide.fill"));
        var drawn = styled(new HBox(), "samples");
        for (DrawnLeaf leaf : DrawnLeaf.values()) {
            drawn.getChildren().add(sample(leaf, photoInput));
        }
        Button download = button("guide.download", MaterialDesignD.DOWNLOAD_OUTLINE, photoInput::download);
        download.disableProperty().bind(photoInput.job.running());
        VBox samples = card(
                section(text("guide.try")),
                muted(text("guide.drawn")),
                drawn,
                download,
                label(text("guide.credit"), Styles.TEXT_MUTED, Styles.TEXT_SMALL));
        tips.setPrefWidth(330);
        samples.setPrefWidth(440);
        getChildren().addAll(drop, styled(new HBox(grown(tips), grown(samples)), "columns"));
    }

    private static Node tip(Ikon ikon, String key) {
        return styled(row(icon(ikon), new VBox(label(text(key), Styles.TEXT_BOLD), muted(text(key + ".why")))), "tip");
    }

    private Button sample(DrawnLeaf leaf, PhotoInput photoInput) {
        ImageView thumbnail = FxImages.view(SAMPLE_SIDE);
        painter.run(() -> FxImages.of(leaf.draw(2 * SAMPLE_SIDE)), thumbnail::setImage, _ -> {});
        var button = new Button(FindingText.titleOf(leaf.likeness()), thumbnail);
        button.setAccessibleText(text("photo.drawn", button.getText()));
        button.setOnAction(_ -> photoInput.draw(leaf));
        return named(leaf.likeness(), styled(button, Styles.FLAT, "sample"));
    }
}
