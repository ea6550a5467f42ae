package leafveil.desktop.fields;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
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
import java.text.Collator;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.desktop.export.ExportDialog;
import leafveil.desktop.kit.Chooser;
import leafveil.desktop.kit.JobBar;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.FindingText;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Incidence;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Records;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;
import org.kordamp.ikonli.materialdesign2.MaterialDesignM;

/** The fields, and for the chosen one what is wrong, where, how bad, and whether it is spreading. */
public final class FieldsPage extends VBox {
    private static final int ROW_HEIGHT = 78;

    /** By the main finding of the latest visit, and then by name. */
    private static final Comparator<FieldHistory> PRESSING_FIRST = Comparator.comparing(
                    (FieldHistory field) -> field.visits().getLast().ailments().isEmpty())
            .thenComparing(
                    field -> field.visits().getLast().ailments(),
                    (one, other) ->
                            one.isEmpty() ? 0 : Incidence.PRESSING_FIRST.compare(one.getFirst(), other.getFirst()))
            .thenComparing(FieldHistory::name, Collator.getInstance());

    private final AppContext context;
    private final SerialExecutor reader = new SerialExecutor("fields");
    private final ListView<FieldHistory> list = named("field-list", grown(new ListView<>()));
    private final BorderPane main = grown(new BorderPane());
    private final JobBar job = new JobBar();

    private final Node content;
    private final Node empty;
    private boolean touched;

    /** {@code showRecords} opens the history with a filter, and with one record if that is given. */
    public FieldsPage(
            AppContext context,
            Chooser chooser,
            BiConsumer<RecordFilter, @Nullable Long> showRecords,
            Runnable showDiagnose) {
        this.context = context;
        var pane = new FieldPane(context.store.fields, showRecords);
        list.setAccessibleText(text("page.FIELDS"));
        list.setFixedCellSize(ROW_HEIGHT);
        list.setCellFactory(_ -> new FieldCell());
        list.getSelectionModel().selectedItemProperty().subscribe((_, field) -> {
            if (field != null) {
                pane.show(field);
            }
        });
        ScrollPane scroller = scrolling(pane);
        scroller.setFitToHeight(true);
        pane.setMinHeight(USE_PREF_SIZE);
        content = styled(new HBox(styled(new VBox(list), "panel", "list-pane", "field-list"), scroller), "columns");
        content.focusWithinProperty().subscribe((_, _) -> touched = true);
        empty = emptyState(
                MaterialDesignM.MAP_MARKER_RADIUS_OUTLINE,
                "fields.empty",
                primary("history.begin", MaterialDesignL.LEAF, showDiagnose));
        main.setMinSize(0, 0);
        main.setPrefSize(0, 0);
        Button report = primary("fields.report", MaterialDesignF.FILE_DOCUMENT_OUTLINE, () -> report(chooser));
        getChildren()
                .addAll(
                        row(
                                styled(new Label(text("page.FIELDS")), "headline"),
                                line(text("fields.intro"), Styles.TEXT_MUTED),
                                spacer(),
                                shownWhen(Bindings.isNotEmpty(list.getItems()), report)),
                        main,
                        job);
        context.store.keepCurrent(this, this::reload);
    }

    private void reload() {
        reader.runLatest(
                () -> context.store.fields.all(RecordFilter.ALL).stream()
                        .sorted(PRESSING_FIRST)
                        .toList(),
                this::list,
                failure -> main.setCenter(placeholder(MaterialDesignA.ALERT, sentence(failure))));
    }

    private void list(List<FieldHistory> fields) {

        // Until the user turns to a field, the most pressing one shows.
        FieldHistory before = touched ? list.getSelectionModel().getSelectedItem() : null;
        list.getSelectionModel().clearSelection();
        list.getItems().setAll(fields);
        list.getSelectionModel()
                .select(
                        before == null
                                ? 0
                                : Math.max(
                                        0,
                                        fields.stream()
                                                .map(FieldHistory::name)
                                                .toList()
                                                .indexOf(before.name())));
        main.setCenter(fields.isEmpty() ? empty : content);
    }

    private void report(Chooser chooser) {
        String field = list.getSelectionModel().getSelectedItem().name();
        Records records = context.store.records;
        job.start(
                text("intake.looking"),
                _ -> List.of(
                        new ExportDialog.Scope(text("export.scope.farm"), records.ids(RecordFilter.ALL)),
                        new ExportDialog.Scope(
                                FindingText.fieldName(field), records.ids(RecordFilter.ALL.withField(field)))),
                scopes -> {
                    ExportDialog.open(context, chooser, job, scopes);
                    return "";
                });
    }
}
