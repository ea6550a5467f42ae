package leafveil.desktop.kit;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TitledPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small controls in the window's style. Their sizes and colours are in {@code leafveil.css}. */
public final class Widgets {
    private Widgets() {}

    /** A label that wraps rather than cutting its text short. */
    public static Label label(String text, String... styles) {
        var label = styled(new Label(text), styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Label muted(String text) {
        return label(text, Styles.TEXT_MUTED);
    }

    public static Label section(String text) {
        return label(text, "section");
    }

    /** A large number over its meaning. */
    public static Node figure(String number, String meaning) {
        return styled(new VBox(styled(new Label(number), "figure"), muted(meaning)), "figure-box");
    }

    public static FontIcon icon(Ikon ikon, String... styles) {
        return styled(new FontIcon(ikon), styles);
    }

    /** Its text and its id both come from {@code key}. */
    public static Button button(String key, Ikon ikon, Runnable action) {
        var button = new Button(Messages.text(key), icon(ikon));
        button.setId(key.replace('.', '-'));
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(_ -> action.run());
        return button;
    }

    public static Button primary(String key, Ikon ikon, Runnable action) {
        return styled(button(key, ikon, action), Styles.ACCENT);
    }

    /** A button that shows only its icon. Its text becomes the tooltip. */
    public static Button iconButton(String key, Ikon ikon, Runnable action) {
        Button button = styled(button(key, ikon, action), Styles.BUTTON_ICON);
        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        button.setTooltip(new Tooltip(button.getText()));
        return button;
    }

    public static MenuItem item(String key, Runnable action) {
        var item = new MenuItem(Messages.text(key));
        item.setId(key.replace('.', '-'));
        item.setOnAction(_ -> action.run());
        return item;
    }

    /** One line of a user's own text, which is cut short where it does not fit. */
    public static Label line(String text, String... styles) {
        var line = styled(new Label(text), styles);
        line.setMinWidth(0);
        return line;
    }

    /** Dates are picked, as typed ones are ambiguous between regions. */
    public static DatePicker datePicker() {
        var picker = new DatePicker();
        picker.setEditable(false);
        picker.setConverter(shownAs(Messages::dateText));
        return picker;
    }

    /** Text to type, or to pick from some suggestions. Its editor holds the answer. */
    public static ComboBox<String> suggesting(List<String> suggestions, String text) {
        var box = new ComboBox<>(FXCollections.observableArrayList(suggestions));
        box.setEditable(true);
        box.setMaxWidth(Double.MAX_VALUE);
        box.setValue(text);
        box.getEditor().setText(text);
        return box;
    }

    /** A caption that names a control, for the eye and for a screen reader. */
    public static Label caption(String key, Node control) {
        var caption = new Label(Messages.text(key));
        caption.setLabelFor(control);
        caption.setMinWidth(Region.USE_PREF_SIZE);
        control.setId(key.replace('.', '-'));
        return caption;
    }

    /** One of several choices, which cannot be left with none. */
    public static <T extends Enum<T>> SegmentedButton segments(String key, List<T> choices, Property<T> choice) {
        var segments = new SegmentedButton();
        for (T each : choices) {
            var segment = new ToggleButton(Messages.text(key + "." + each.name()));
            segment.setId((key + "." + each.name()).replace('.', '-'));
            segment.setMinWidth(Region.USE_PREF_SIZE);
            segments.getButtons().add(segment);
            segment.selectedProperty().subscribe((_, selected) -> {
                if (selected) {
                    choice.setValue(each);
                }
            });
            segment.setOnAction(_ -> segment.setSelected(true));
            choice.subscribe(now -> segment.setSelected(now == each));
        }
        return segments;
    }

    public static HBox row(Node... children) {
        return styled(new HBox(children), "row");
    }

    public static VBox column(Node... children) {
        return styled(new VBox(children), "column");
    }

    public static VBox card(Node... children) {
        return styled(column(children), "panel");
    }

    /** A collapsed pane for technical details. */
    public static TitledPane deeper(String key) {
        var pane = new TitledPane(Messages.text(key + ".title"), label(Messages.text(key)));
        pane.setExpanded(false);
        pane.setAnimated(false);
        return styled(pane, Styles.DENSE);
    }

    public static Region spacer() {
        return grown(new Region());
    }

    /** Takes the room that its row or column has left. */
    public static <T extends Node> T grown(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    public static <T extends Node> T shownWhen(ObservableValue<Boolean> condition, T node) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(condition);
        return node;
    }

    public static ScrollPane scrolling(Node content) {
        var scroller = new ScrollPane(content);
        scroller.setFitToWidth(true);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return grown(scroller);
    }

    /** What a page says while it has nothing to show. */
    public static VBox placeholder(Ikon ikon, String text) {
        return styled(grown(column(icon(ikon), muted(text))), "empty-state");
    }

    /** As {@link #placeholder}, with a heading and the way on. */
    public static VBox emptyState(Ikon ikon, String key, Node... actions) {
        VBox state = placeholder(ikon, Messages.text(key + ".detail"));
        state.getChildren().add(1, label(Messages.text(key), "subhead"));
        state.getChildren().addAll(actions);
        return state;
    }

    /** Shows values by a function, in a combo box or on an axis. */
    public static <T> StringConverter<T> shownAs(Function<T, String> words) {
        return new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : words.apply(value);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException();
            }
        };
    }

    public static <R> TableColumn<R, String> tableColumn(String title, double width, Function<R, String> words) {
        var column = new TableColumn<R, String>(title);
        column.setPrefWidth(width);
        column.setReorderable(false);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(words.apply(cell.getValue())));
        return column;
    }

    public static <T extends Node> T styled(T node, String... styles) {
        node.getStyleClass().addAll(styles);
        return node;
    }

    public static <T extends Node> T named(String id, T node) {
        node.setId(id);
        return node;
    }
}
