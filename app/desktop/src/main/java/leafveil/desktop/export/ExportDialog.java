package leafveil.desktop.export;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.caption;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.shownAs;
import static leafveil.desktop.kit.Widgets.styled;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.Chooser;
import leafveil.desktop.kit.FormDialog;
import leafveil.desktop.kit.JobBar;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.Jobs;
import leafveil.records.export.Exports;
import leafveil.records.history.Fields;
import leafveil.records.history.RecordFilter;

/** Asks what to export and in which form, with the names for the report and whether places stay in. */
public final class ExportDialog extends FormDialog {
    /** Some records to export, and what the user calls them. */
    public record Scope(String name, List<Long> ids) {}

    private enum Form {
        PDF,
        CSV,
        GEOJSON,
        FOLDERS
    }

    private final AppContext context;
    private final ToggleGroup forms = new ToggleGroup();
    private final TextField farm = new TextField();
    private final TextField scout = new TextField();
    private final CheckBox withoutPlaces = named("export-private", new CheckBox(text("export.private")));
    private final ComboBox<Scope> scope = new ComboBox<>();

    /** Offers the first of {@code scopes}, and shows the export's progress on {@code job}. */
    public static void open(AppContext context, Chooser chooser, JobBar job, List<Scope> scopes) {
        context.disk.run(
                context.store.fields::farm,
                names -> new ExportDialog(context, names, scopes).ask(chooser, job),
                cause -> job.say(sentence(cause), true));
    }

    private ExportDialog(AppContext context, Fields.Farm names, List<Scope> scopes) {
        super(text("export.title"), text("export.save"));
        this.context = context;
        farm.setText(names.name());
        scout.setText(names.scout());
        withoutPlaces.setSelected(context.settings.withoutPlaces.get());
        scope.getItems()
                .setAll(scopes.stream().filter(each -> !each.ids.isEmpty()).toList());
        scope.setConverter(shownAs(each -> text("export.scope.count", each.name, each.ids.size())));
        scope.getSelectionModel().selectFirst();
        scope.setMaxWidth(Double.MAX_VALUE);
    }

    private void ask(Chooser chooser, JobBar job) {
        VBox options = styled(new VBox(), "export-forms");
        Stream.of(Form.values()).map(this::optionFor).forEach(options.getChildren()::add);
        forms.getToggles().getFirst().setSelected(true);
        var details = styled(new GridPane(), "form");
        details.addRow(0, caption("export.scope", scope), scope);
        details.addRow(1, caption("export.farm", farm), farm);
        details.addRow(2, caption("export.scout", scout), scout);
        GridPane.setHgrow(scope, Priority.ALWAYS);
        Stream.of(farm, scout)
                .forEach(name -> name.disableProperty()
                        .bind(forms.selectedToggleProperty().map(_ -> form() != Form.PDF)));
        setUp(
                (Node) forms.getSelectedToggle(),
                () -> destination(chooser).ifPresent(target -> write(job, scope.getValue().ids, target)),
                options,
                details,
                withoutPlaces);
        show();
    }

    private Node optionFor(Form form) {
        var option = named("export-" + form.name(), new RadioButton(text("export." + form.name())));
        option.setUserData(form);
        option.setToggleGroup(forms);
        return new VBox(option, muted(text("export." + form.name() + ".detail")));
    }

    private Form form() {
        return (Form) forms.getSelectedToggle().getUserData();
    }

    private Optional<Path> destination(Chooser chooser) {
        String name = "leafveil-" + LocalDate.now(ZoneId.systemDefault());
        String extension = "." + form().name().toLowerCase(Locale.ROOT);
        String title = "export." + form().name();
        if (form() == Form.FOLDERS) {
            return chooser.folder(title).map(parent -> parent.resolve(name));
        }
        // The extension decides the format, and not every system's dialog adds it.
        return chooser.saveAs(title, name + extension)
                .map(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(extension)
                        ? file
                        : Path.of(file + extension));
    }

    private void write(JobBar job, List<Long> ids, Path target) {
        String farmName = farm.getText().strip();
        String scoutName = scout.getText().strip();
        boolean places = !withoutPlaces.isSelected();
        Exports exports = context.store.exports(places);
        RecordFilter wanted = RecordFilter.ALL.withIds(ids);
        Jobs.Export export = form() == Form.FOLDERS
                ? (folder, running) -> exports.classFolders(wanted, folder, running)
                : (file, running) -> exports.write(wanted, file, running);
        context.settings.withoutPlaces.set(!places);
        context.disk.run(
                () -> {
                    context.store.fields.setFarm(new Fields.Farm(farmName, scoutName));
                    return target;
                },
                _ -> {
                    close();
                    Jobs.export(job, target, export);
                },
                this::fail);
    }
}
