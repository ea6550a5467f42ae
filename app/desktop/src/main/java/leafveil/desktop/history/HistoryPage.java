package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.emptyState;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.line;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.placeholder;
import static leafveil.desktop.kit.Widgets.primary;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.scrolling;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.desktop.export.ExportDialog;
import leafveil.desktop.kit.Chooser;
import leafveil.desktop.kit.GridSelection;
import leafveil.desktop.kit.JobBar;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.kit.TileGrid;
import leafveil.desktop.leaf.RecordActions;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.RecordStore;
import leafveil.records.history.LeafRecord;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Records;
import leafveil.records.history.Totals;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignE;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;
import org.kordamp.ikonli.materialdesign2.MaterialDesignV;

/** The saved photos: to filter, look at, correct, export and delete. */
public final class HistoryPage extends VBox {
    /** What a filter lets through. */
    private record Listed(List<Long> ids, Totals totals) {}

    private final AppContext context;
    private final SerialExecutor reader = new SerialExecutor("history");
    private final ObjectProperty<RecordFilter> filter = new SimpleObjectProperty<>(RecordFilter.ALL);
    private final GridSelection<Long> selection = new GridSelection<>();
    private final ObjectProperty<@Nullable Long> current = new SimpleObjectProperty<>();
    private final BooleanProperty enlarged = new SimpleBooleanProperty();
    private final FilterBar filters = new FilterBar(filter);
    private final TotalsPane totals = new TotalsPane(filter);
    private final Label count = named("history-count", line("", Styles.TEXT_MUTED));
    private final BorderPane main = styled(grown(new BorderPane()), "panel", "grid-panel");
    private final JobBar job = new JobBar();
    private final RecordActions actions;
    private final TileGrid<Long> grid;
    private final RecordViewer viewer;
    private final Runnable showDiagnose;
    private @Nullable Long toOpen;

    public HistoryPage(AppContext context, Chooser chooser, Runnable showDiagnose) {
        this.context = context;
        this.showDiagnose = showDiagnose;
        RecordStore store = context.store;
        ObservableValue<@Nullable LeafRecord> record = store.follow(current);
        actions = new RecordActions(context, selection::selected);
        grid = named(
                "grid",
                new TileGrid<>(
                        selection,
                        RecordTile.SIZE,
                        (ObservableValue<@Nullable Long> id) -> new RecordTile(store, id),
                        this::enlarge));
        grid.setAccessibleText(text("page.HISTORY"));
        viewer = new RecordViewer(store.records, selection, record, () -> enlarged.set(false));
        main.setMinSize(0, 0);
        main.setPrefSize(0, 0);
        main.addEventFilter(KeyEvent.KEY_PRESSED, this::actOn);
        ObservableValue<Boolean> any =
                selection.revision.map(_ -> !selection.items().isEmpty());
        Button export = button(
                "export.open",
                MaterialDesignE.EXPORT_VARIANT,
                () -> ExportDialog.open(context, chooser, job, scopes()));
        export.disableProperty().bind(any.map(some -> !some));
        Node side = styled(
                new VBox(scrolling(new VBox(
                        shownWhen(current.isNull(), totals),
                        shownWhen(current.isNotNull(), new RecordPane(store.records, record))))),
                "panel",
                "side-pane");
        getChildren()
                .addAll(
                        row(styled(new Label(text("page.HISTORY")), "headline"), count, spacer(), searchBox(), export),
                        shownWhen(
                                any.flatMap(some -> filter.map(now -> some || !now.equals(RecordFilter.ALL))), filters),
                        grown(styled(new HBox(main, shownWhen(any, side)), "columns")),
                        job,
                        shownWhen(any, new ActionBar(context, selection, actions, job, enlarged, this::enlarge)));
        selection.revision.subscribe((_, _) -> current.set(selection.current().orElse(null)));
        enlarged.subscribe((_, _) -> {
            showMain();

            main.layout();
            grid.showCursor();
        });
        filter.subscribe((_, _) -> {
            enlarged.set(false);
            selection.clear();
            grid.scrollTo(0);
            reload();
        });
        // The keys go back to the photos after each button, and when the page opens.
        addEventHandler(ActionEvent.ACTION, event -> {
            if (event.getTarget() instanceof ButtonBase) {
                focusPhotos();
            }
        });
        sceneProperty().subscribe((_, _) -> focusPhotos());
        main.centerProperty().subscribe((_, _) -> focusPhotos());
        store.keepCurrent(this, this::reload);
    }

    /** Lists what a filter lets through, with one record opened if it is given. */
    public void show(RecordFilter wanted, @Nullable Long record) {
        toOpen = record;
        enlarged.set(false);
        filter.set(wanted);
        reload();
    }

    /** One selected photo is usually just the one that was looked at last, so the whole list then comes first. */
    private List<ExportDialog.Scope> scopes() {
        List<ExportDialog.Scope> scopes = List.of(
                new ExportDialog.Scope(text("export.scope.listed"), selection.items()),
                new ExportDialog.Scope(text("export.scope.selected"), selection.selected()));
        return selection.count() > 1 ? scopes.reversed() : scopes;
    }

    private Node searchBox() {
        var search = named("history-search", new TextField());
        search.setPromptText(text("history.search"));
        search.setAccessibleText(search.getPromptText());
        search.textProperty().subscribe((_, words) -> filter.set(filter.get().withText(words)));
        filter.subscribe((_, now) -> {
            if (!now.text().strip().equals(search.getText().strip())) {
                search.setText(now.text());
            }
        });
        return search;
    }

    private void reload() {
        RecordFilter wanted = filter.get();
        Records records = context.store.records;
        reader.runLatest(
                () -> new Listed(records.ids(wanted), records.totals(wanted)),
                this::list,
                failure -> main.setCenter(placeholder(MaterialDesignA.ALERT, sentence(failure))));
    }

    private void list(Listed listed) {
        selection.setItems(listed.ids);
        count.setText(listed.ids.isEmpty() ? "" : text("queue.count", listed.ids.size()));
        filters.show(listed.totals);
        totals.show(listed.totals);
        if (toOpen != null && listed.ids.contains(toOpen)) {
            selection.select(listed.ids.indexOf(toOpen));
            enlarged.set(true);
        }
        toOpen = null;
        enlarged.set(enlarged.get() && !listed.ids.isEmpty());
        showMain();
    }

    private void focusPhotos() {
        Platform.runLater(() -> {
            if (getScene() != null && main.getCenter() != null && !(getScene().getFocusOwner() instanceof TextField)) {
                main.getCenter().requestFocus();
            }
        });
    }

    private void showMain() {
        main.setCenter(selection.items().isEmpty() ? nothingListed() : enlarged.get() ? viewer : grid);
    }

    private Node nothingListed() {
        RecordFilter now = filter.get();
        if (now.equals(RecordFilter.ALL)) {
            return emptyState(
                    MaterialDesignV.VIEW_GRID_OUTLINE,
                    "history.empty",
                    primary("history.begin", MaterialDesignL.LEAF, showDiagnose));
        }
        return now.equals(RecordFilter.ALL.withNeedsLook(true))
                ? emptyState(MaterialDesignC.CHECK_ALL, "history.reviewed")
                : emptyState(MaterialDesignF.FILTER_OUTLINE, "history.noMatch");
    }

    private void enlarge() {
        selection.select(selection.current().map(selection.items()::indexOf).orElse(0));
        enlarged.set(true);
    }

    private void actOn(KeyEvent key) {
        if (key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        switch (key.getCode()) {
            case C -> actions.confirm();
            case L -> actions.correct();
            case DELETE, BACK_SPACE -> actions.delete();
            default -> {}
        }
    }
}
