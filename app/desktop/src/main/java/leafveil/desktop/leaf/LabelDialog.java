package leafveil.desktop.leaf;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.caption;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.shownAs;
import static leafveil.desktop.kit.Widgets.styled;
import static leafveil.desktop.kit.Widgets.suggesting;

import java.text.Collator;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.cell.TextFieldListCell;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import leafveil.desktop.kit.FormDialog;
import leafveil.desktop.work.FindingText;
import leafveil.desktop.work.RecordStore;
import leafveil.records.history.KnownClass;

/** Asks for the label of some photos: one that a model knows, or any other that the user types. */
final class LabelDialog extends FormDialog {
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    /** A row of the list. One that is not {@code known} holds what was typed. */
    private record Choice(String label, boolean known) {}

    private final List<KnownClass> classes;
    private final ComboBox<String> crop;
    private final TextField search = new TextField();
    private final ListView<Choice> choices = named("label-choices", new ListView<>());

    /** {@code sharedCrop} is the one that the photos share, or empty. */
    LabelDialog(RecordStore store, List<Long> ids, List<KnownClass> classes, String sharedCrop) {
        super(text("label.title", ids.size()), text("label.save"));
        this.classes = classes;
        crop = suggesting(
                classes.stream()
                        .map(known -> FindingText.titleOf(known.crop()))
                        .distinct()
                        .sorted(Collator.getInstance())
                        .toList(),
                sharedCrop.isEmpty() ? "" : FindingText.titleOf(sharedCrop));
        crop.setPromptText(text("label.crop.each"));
        search.setPromptText(text("label.search.prompt"));
        choices.setAccessibleText(text("label.search"));
        choices.setPlaceholder(muted(text("label.search.prompt")));
        choices.setCellFactory(TextFieldListCell.forListView(
                shownAs(choice -> choice.known ? FindingText.titleOf(choice.label) : text("label.new", choice.label))));
        choices.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                submitButton().fire();
            }
        });
        search.addEventFilter(KeyEvent.KEY_PRESSED, this::moveInList);
        search.textProperty().subscribe((_, _) -> offer());
        crop.getEditor().textProperty().subscribe(_ -> offer());
        submitButton()
                .disableProperty()
                .bind(choices.getSelectionModel().selectedItemProperty().isNull());
        var form = styled(new GridPane(), "form");
        form.addRow(0, caption("label.crop", crop), crop);
        form.addRow(1, caption("label.search", search), search);
        GridPane.setHgrow(search, Priority.ALWAYS);
        setUp(search, () -> save(store, ids), form, choices, muted(text("label.kept")));
    }

    private void save(RecordStore store, List<Long> ids) {
        String chosenCrop = chosenCrop();
        String chosen = choices.getSelectionModel().getSelectedItem().label;
        store.edit(
                edits -> edits.setLabel(ids, chosenCrop.isEmpty() ? null : chosenCrop, chosen),
                this::close,
                this::fail);
    }

    /** The stored name of a known crop, or else what was typed. */
    private String chosenCrop() {
        String typed = crop.getEditor().getText().strip();
        return classes.stream()
                .map(KnownClass::crop)
                .filter(known -> folded(FindingText.titleOf(known)).equals(folded(typed)))
                .findFirst()
                .orElse(typed);
    }

    private void offer() {
        String chosenCrop = chosenCrop();
        String typed = search.getText().strip();
        List<String> matches = classes.stream()
                .filter(known -> chosenCrop.isEmpty() || known.crop().equals(chosenCrop) || !typed.isEmpty())
                .map(KnownClass::label)
                .distinct()
                .filter(label -> folded(FindingText.titleOf(label)).contains(folded(typed)))
                .sorted(Comparator.comparing((String label) ->
                                !folded(FindingText.titleOf(label)).equals(folded(typed)))
                        .thenComparing(label -> classes.stream()
                                .noneMatch(known -> known.crop().equals(chosenCrop)
                                        && known.label().equals(label)))
                        .thenComparing(FindingText::titleOf, Collator.getInstance()))
                .toList();
        choices.getItems()
                .setAll(matches.stream().map(label -> new Choice(label, true)).toList());
        if (!typed.isEmpty()) {
            if (matches.isEmpty()
                    || !folded(FindingText.titleOf(matches.getFirst())).equals(folded(typed))) {
                choices.getItems().add(new Choice(typed, false));
            }
            choices.getSelectionModel().selectFirst();
        }
    }

    private void moveInList(KeyEvent key) {
        if (key.getCode() == KeyCode.DOWN || key.getCode() == KeyCode.UP) {
            key.consume();
            int next = choices.getSelectionModel().getSelectedIndex() + (key.getCode() == KeyCode.DOWN ? 1 : -1);
            choices.getSelectionModel().select(Math.max(0, next));
            choices.scrollTo(Math.max(0, next - 2));
        }
    }

    /** Without case or accents, so that "tizon" finds "Tizón". */
    private static String folded(String name) {
        return ACCENTS.matcher(Normalizer.normalize(name, Normalizer.Form.NFD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }
}
