package leafveil.desktop.diagnose;

import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.caption;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.primary;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.scrolling;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.ModelBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignH;
import org.kordamp.ikonli.materialdesign2.MaterialDesignI;

/** The queue on the left, and beside it the selected photo's result, or the guide while none is selected. */
public final class DiagnosePage extends VBox {
    private @Nullable Node result;

    public DiagnosePage(AppContext context, PhotoInput photoInput, Runnable showHeatMap, Runnable showHistory) {
        ScrollPane guide = scrolling(new Guide(photoInput));
        guide.setFitToHeight(true);
        BorderPane main = grown(new BorderPane());
        main.setMinSize(0, 0);
        main.setPrefSize(0, 0);
        context.selected.subscribe(photos -> {
            if (result == null && !photos.isEmpty()) {
                result = new ResultPane(context, photoInput, showHeatMap);
            }
            main.setCenter(photos.isEmpty() ? guide : result);
        });
        var crops = ModelBox.byCrop(context);
        BooleanBinding hasPhotos = Bindings.isNotEmpty(context.queue.photos);
        getChildren()
                .addAll(
                        row(
                                primary("intake.open", MaterialDesignI.IMAGE_PLUS, photoInput::openPhotos),
                                button("intake.folder", MaterialDesignF.FOLDER_OPEN_OUTLINE, photoInput::openFolder),
                                button("intake.paste", MaterialDesignC.CONTENT_PASTE, photoInput::paste),
                                shownWhen(
                                        hasPhotos,
                                        styled(
                                                button(
                                                        "intake.guide",
                                                        MaterialDesignH.HELP_CIRCLE_OUTLINE,
                                                        () -> context.selected.set(List.of())),
                                                Styles.FLAT)),
                                spacer(),
                                caption("crop", crops),
                                crops),
                        photoInput.job,
                        grown(styled(
                                new HBox(shownWhen(hasPhotos, new QueuePane(context, showHistory)), main), "columns")));
    }
}
