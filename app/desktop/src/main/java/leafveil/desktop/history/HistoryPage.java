package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.placeholder;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.shownAs;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;
import static leafveil.desktop.kit.Widgets.tableColumn;

import atlantafx.base.theme.Styles;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.Alert;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.cell.TextFieldTableCell;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import leafveil.common.wording.Formats;
import leafveil.desktop.kit.Chooser;
import leafveil.desktop.kit.JobBar;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.FindingText;
import leafveil.desktop.work.Jobs;
import leafveil.records.export.Report;
import leafveil.records.export.Tables;
import leafveil.records.history.PlantRecord;
import leafveil.records.history.SavedLeaf;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignH;
import org.kordamp.ikonli.materialdesign2.MaterialDesignP;
import org.kordamp.ikonli.materialdesign2.MaterialDesignT;

/** The saved plants: to search, describe, export and delete. */
public final class HistoryPage extends VBox {
    static final DateTimeFormatter DATE = DateTimeFormatter.ofLocalizedDate(FormatStyle.MEDIUM);

    private final AppContext context;
    private final Chooser chooser;
    private final SerialExecutor executor = new SerialExecutor("history");
    private final TextField search = named("history-search", new TextField());
    private final TableView<PlantRecord> table = named("plants", grown(new TableView<>()));
    private final JobBar job = new JobBar();
    private final PauseTransition soon = new PauseTransition(Duration.seconds(1));

    public HistoryPage(AppContext context, Chooser chooser) {
        this.context = context;
        this.chooser = chooser;
        search.setPromptText(text("history.search"));
        search.setAccessibleText(search.getPromptText());
        search.textProperty().subscribe((_, _) -> reload(selectedIds()));
        setUpTable();
        var detail = new PlantPane(context.history);
        detail.plant.bind(table.getSelectionModel().selectedItemProperty());
        Button edit = button("history.edit", MaterialDesignP.PENCIL_OUTLINE, this::edit);
        Button delete = styled(
                button("history.delete", MaterialDesignT.TRASH_CAN_OUTLINE, this::confirmDelete),
                Styles.DANGER,
                Styles.BUTTON_OUTLINED);
        Button csv = button("history.csv", MaterialDesignT.TABLE_ARROW_DOWN, this::exportTable);
        Button pdf = button("history.pdf", MaterialDesignF.FILE_DOCUMENT_OUTLINE, this::exportReport);
        Label scope = muted("");
        InvalidationListener update = _ -> {
            int selected = table.getSelectionModel().getSelectedItems().size();
            edit.setText(text(selected > 1 ? "history.combine" : "history.edit"));
            edit.setDisable(selected == 0);
            delete.setDisable(selected == 0);
            Stream.of(csv, pdf)
                    .forEach(button -> button.setDisable(table.getItems().isEmpty()));
            scope.setText(
                    selected > 0
                            ? text(
                                    "history.selected",
                                    selected,
                                    table.getItems().size())
                            : text("history.listed", table.getItems().size()));
        };
        table.getSelectionModel().getSelectedItems().addListener(update);
        table.getItems().addListener(update);
        update.invalidated(table.getItems());
        getChildren()
                .addAll(
                        row(label(text("page.HISTORY"), "headline"), spacer(), search),
                        grown(styled(new HBox(table, shownWhen(detail.plant.isNotNull(), detail)), "columns")),
                        job,
                        row(edit, delete, spacer(), scope, csv, pdf));
        followTheQueue();
    }

    private void setUpTable() {
        TableColumn<PlantRecord, LocalDate> date = new TableColumn<>(text("details.date"));
        date.setPrefWidth(115);
        date.setCellValueFactory(
                cell -> new ReadOnlyObjectWrapper<>(cell.getValue().details().date()));
        date.setCellFactory(TextFieldTableCell.forTableColumn(shownAs(DATE::format)));
        TableColumn<PlantRecord, Integer> leaves = new TableColumn<>(text("history.leaves"));
        leaves.setPrefWidth(80);
        leaves.setCellValueFactory(
                cell -> new ReadOnlyObjectWrapper<>(cell.getValue().leaves().size()));
        table.getColumns()
                .addAll(List.of(
                        date,
                        tableColumn(
                                text("details.field"),
                                110,
                                plant -> plant.details().field()),
                        tableColumn(
                                text("details.plant"),
                                100,
                                plant -> plant.details().plant()),
                        tableColumn(text("crop"), 80, plant -> Formats.title(plant.crop())),
                        tableColumn(text("history.verdict"), 190, plant -> FindingText.brief(plant.verdict())),
                        leaves));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setPlaceholder(new Region());
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                table.getSelectionModel().clearSelection();
            } else if (event.getCode() == KeyCode.DELETE && !selected().isEmpty()) {
                confirmDelete();
            } else if (event.getCode() == KeyCode.ENTER && !selected().isEmpty()) {
                edit();
            }
        });
    }

    /** Reloads when the page is shown, and once a second while results come in. */
    private void followTheQueue() {
        soon.setOnFinished(_ -> reload(selectedIds()));
        sceneProperty().subscribe((_, scene) -> {
            if (scene != null) {
                reload(selectedIds());
            }
        });
        context.queue.revision.subscribe((_, _) -> {
            if (getScene() != null) {
                soon.play();
            }
        });
    }

    private void reload(Set<Long> toSelect) {
        String query = search.getText();
        Set<Long> before = selectedIds();
        executor.runLatest(
                () -> context.history.plants().stream()
                        .filter(PlantRecord.search(query))
                        .toList(),
                plants -> {
                    Set<Long> wanted = before.equals(selectedIds()) ? toSelect : selectedIds();
                    table.setPlaceholder(placeholder(
                            MaterialDesignH.HISTORY, text(query.isBlank() ? "history.empty" : "history.noMatch")));
                    table.getSelectionModel().clearSelection();
                    table.getItems()
                            .setAll(
                                    table.getComparator() == null
                                            ? plants
                                            : plants.stream()
                                                    .sorted(table.getComparator())
                                                    .toList());
                    table.getSelectionModel()
                            .selectIndices(
                                    -1,
                                    IntStream.range(0, plants.size())
                                            .filter(row -> wanted.contains(
                                                    table.getItems().get(row).id()))
                                            .toArray());
                },
                failure -> table.setPlaceholder(placeholder(MaterialDesignA.ALERT, sentence(failure))));
    }

    private void edit() {
        DetailsDialog.show(context, leavesOf(selected()), id -> reload(Set.of(id)));
    }

    private void confirmDelete() {
        List<PlantRecord> plants = selected();
        var delete = new ButtonType(text("history.deleteForGood"), ButtonBar.ButtonData.OTHER);
        var question =
                new Alert(Alert.AlertType.NONE, text("history.confirm", plants.size()), delete, ButtonType.CANCEL);
        question.initOwner(getScene().getWindow());
        question.setTitle(text("history.deleteForGood"));
        named("confirm-delete", styled(question.getDialogPane().lookupButton(delete), Styles.DANGER));
        question.resultProperty().subscribe((_, answer) -> {
            if (delete.equals(answer)) {
                delete(plants);
            }
        });
        question.show();
        question.getDialogPane().lookupButton(ButtonType.CANCEL).requestFocus();
    }

    private void delete(List<PlantRecord> plants) {
        context.disk.run(
                () -> {
                    context.history.delete(plants);
                    return Set.copyOf(leavesOf(plants));
                },
                leaves -> {
                    context.queue.unsave(leaves);
                    job.say(text("history.deleted", plants.size()), false);
                    reload(Set.of());
                },
                failure -> job.say(sentence(failure), true));
    }

    private void exportTable() {
        List<PlantRecord> plants = toExport();
        chooser.saveAs("history.csv", "leaves.csv")
                .ifPresent(chosen -> Jobs.export(
                        job,
                        chosen,
                        (file, _) -> Tables.history(plants, Locale.getDefault(Locale.Category.FORMAT), file)));
    }

    private void exportReport() {
        List<PlantRecord> plants = toExport();
        int leaves = leavesOf(plants).size();
        var done = new AtomicInteger();
        Jobs.Export report = (file, running) -> Report.write(
                context.history,
                plants,
                LocalDate.now(ZoneId.systemDefault()),
                file,
                () -> running.advanced(done.incrementAndGet(), leaves));
        chooser.saveAs("history.pdf", "leaf-report.pdf").ifPresent(chosen -> Jobs.export(job, chosen, report));
    }

    private List<PlantRecord> toExport() {
        return selected().isEmpty() ? List.copyOf(table.getItems()) : selected();
    }

    private List<PlantRecord> selected() {
        return List.copyOf(table.getSelectionModel().getSelectedItems());
    }

    private Set<Long> selectedIds() {
        return selected().stream().map(PlantRecord::id).collect(Collectors.toSet());
    }

    private static List<Long> leavesOf(List<PlantRecord> plants) {
        return plants.stream()
                .flatMap(plant -> plant.leaves().stream())
                .map(SavedLeaf::id)
                .toList();
    }
}
