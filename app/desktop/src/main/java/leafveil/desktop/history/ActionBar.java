package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.iconButton;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Side;
import javafx.scene.control.CheckBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import leafveil.desktop.kit.GridSelection;
import leafveil.desktop.kit.JobBar;
import leafveil.desktop.leaf.RecordActions;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.FindingText;
import leafveil.desktop.work.ModelBox;
import leafveil.desktop.work.PhotoQueue;
import org.kordamp.ikonli.materialdesign2.MaterialDesignM;
import org.kordamp.ikonli.materialdesign2.MaterialDesignR;
import org.kordamp.ikonli.materialdesign2.MaterialDesignT;

/** Under the grid: how many photos are selected, and what can be done to them all. */
final class ActionBar extends HBox {
    private final AppContext context;
    private final GridSelection<Long> selection;
    private final JobBar job;

    ActionBar(
            AppContext context,
            GridSelection<Long> selection,
            RecordActions actions,
            JobBar job,
            BooleanProperty enlarged,
            Runnable enlarge) {
        this.context = context;
        this.selection = selection;
        this.job = job;
        var all = named("select-all", new CheckBox());
        all.setMinWidth(USE_PREF_SIZE);
        all.setOnAction(_ -> {
            if (selection.count() == selection.items().size()) {
                selection.clear();
            } else {
                selection.selectAll();
            }
        });
        all.visibleProperty().bind(enlarged.not());
        HBox buttons = styled(
                row(
                        actions.confirmButton(),
                        actions.correctButton(),
                        againButton(),
                        actions.moreButton(),
                        shownWhen(
                                enlarged.not(),
                                iconButton("action.enlarge", MaterialDesignM.MAGNIFY_PLUS_OUTLINE, enlarge)),
                        styled(
                                iconButton("action.delete", MaterialDesignT.TRASH_CAN_OUTLINE, actions::delete),
                                Styles.DANGER,
                                Styles.BUTTON_OUTLINED)),
                "tight");
        selection.revision.subscribe(_ -> {
            int count = selection.count();
            all.setText(count == 0 ? text("history.selectAll") : text("history.selected", count));
            all.setSelected(count > 0 && count == selection.items().size());
            all.setIndeterminate(count > 0 && !all.isSelected());
            buttons.setDisable(count == 0);
        });
        getStyleClass().add("row");
        getChildren().addAll(all, spacer(), buttons);
    }

    /** A menu of crops, as the wrong crop is the usual reason to ask again. */
    private MenuButton againButton() {
        var again = named("action-again", new MenuButton(text("result.again"), icon(MaterialDesignR.REFRESH)));
        again.setMinWidth(USE_PREF_SIZE);
        again.setPopupSide(Side.TOP);
        context.settings.listings.subscribe(listings -> again.getItems()
                .setAll(ModelBox.crops(listings).stream().map(this::itemFor).toList()));
        return again;
    }

    private MenuItem itemFor(String crop) {
        var item = new MenuItem(
                crop.isEmpty() ? text("action.again.any") : text("action.again.as", FindingText.nameOf(crop)));
        item.setId("again-" + crop);
        item.setOnAction(_ -> {
            List<Long> ids = selection.selected();
            job.start(text("intake.looking"), _ -> context.store.records.again(ids), captures -> {
                if (!context.queue.hasRoomFor(captures.size())) {
                    return text("intake.tooMany", captures.size(), PhotoQueue.MAX_PHOTOS);
                }
                context.queue.add(captures, ModelBox.modelFor(context, crop));
                return "";
            });
        });
        return item;
    }
}
