package leafveil.desktop.kit;

import static leafveil.desktop.kit.Widgets.styled;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A grid of tiles with multiple selection, by mouse and keyboard. Only the rows in view have nodes. */
public final class TileGrid<T> extends ListView<Integer> {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
    private static final PseudoClass CURSOR = PseudoClass.getPseudoClass("cursor");
    private static final int SCROLL_BAR = 14;

    private final GridSelection<T> selection;
    private final Function<ObservableValue<@Nullable T>, Region> tiles;
    private final Runnable open;
    private int columns = 1;

    /** {@code tiles} makes a node that shows whichever item it is given. {@code open} is for Enter and a double click. */
    public TileGrid(
            GridSelection<T> selection,
            double minTileWidth,
            double tileHeight,
            Function<ObservableValue<@Nullable T>, Region> tiles,
            Runnable open) {
        this.selection = selection;
        this.tiles = tiles;
        this.open = open;
        getStyleClass().add("tile-grid");
        setFixedCellSize(tileHeight);
        setCellFactory(_ -> new TileRow());
        widthProperty().subscribe(width -> {
            columns = Math.max(1, (int) ((width.doubleValue() - SCROLL_BAR) / minTileWidth));
            countRows();
        });
        selection.revision.subscribe(_ -> countRows());
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (press(key)) {
                key.consume();
            }
        });
    }

    /** Scrolls no further than it takes to show the item with the keyboard. */
    public void showCursor() {
        if (selection.cursor() >= 0 && lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            flow.scrollTo(selection.cursor() / columns);
        }
    }

    private void countRows() {
        int rows = Math.ceilDiv(selection.items().size(), columns);
        ObservableList<Integer> shown = getItems();
        if (rows < shown.size()) {
            shown.remove(rows, shown.size());
        } else if (rows > shown.size()) {
            shown.addAll(IntStream.range(shown.size(), rows).boxed().toList());
        }
    }

    private boolean press(KeyEvent key) {
        int at = selection.cursor();
        int page = columns * Math.max(1, (int) (getHeight() / getFixedCellSize()));
        switch (key.getCode()) {
            case LEFT -> move(at - 1, key);
            case RIGHT -> move(at + 1, key);
            case UP -> move(at < columns ? at : at - columns, key);
            case DOWN -> move(at < 0 ? 0 : at + columns, key);
            case PAGE_UP -> move(at - page, key);
            case PAGE_DOWN -> move(at + page, key);
            case HOME -> move(0, key);
            case END -> move(selection.items().size() - 1, key);
            case ENTER, SPACE -> open.run();
            case ESCAPE -> selection.clear();
            case A -> {
                if (!key.isShortcutDown()) {
                    return false;
                }
                selection.selectAll();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void move(int index, KeyEvent key) {
        if (key.isShiftDown()) {
            selection.extendTo(index);
        } else {
            selection.select(index);
        }
        showCursor();
    }

    private void click(int index, MouseEvent click) {
        requestFocus();
        if (click.isShortcutDown()) {
            selection.toggle(index);
        } else if (click.isShiftDown()) {
            selection.extendTo(index);
        } else {
            selection.select(index);
            if (click.getClickCount() == 2) {
                open.run();
            }
        }
    }

    private final class TileRow extends ListCell<Integer> {
        private final HBox box = new HBox();
        private final List<ObjectProperty<@Nullable T>> slots = new ArrayList<>();

        TileRow() {
            setGraphic(box);
            // The row then takes the list's width, and never makes it scroll sideways.
            setPrefWidth(0);
            itemProperty().subscribe((_, _) -> fill());
            selection.revision.subscribe((_, _) -> fill());
            TileGrid.this.widthProperty().subscribe((_, _) -> fill());
        }

        private void fill() {
            while (slots.size() < columns) {
                addTile();
            }
            List<T> items = selection.items();
            for (int column = 0; column < slots.size(); column++) {
                int index = getItem() == null || column >= columns ? items.size() : getItem() * columns + column;
                T item = index < items.size() ? items.get(index) : null;
                var tile = (Region) box.getChildren().get(column);
                slots.get(column).set(item);
                tile.setVisible(item != null);
                tile.setManaged(column < columns);
                tile.setPrefWidth(Math.floor((TileGrid.this.getWidth() - SCROLL_BAR) / columns));
                tile.pseudoClassStateChanged(CHOSEN, item != null && selection.isSelected(item));
                tile.pseudoClassStateChanged(CURSOR, index == selection.cursor());
            }
        }

        private void addTile() {
            int column = slots.size();
            slots.add(new SimpleObjectProperty<>());
            Region tile = styled(tiles.apply(slots.getLast()), "grid-tile");
            tile.setMinWidth(USE_PREF_SIZE);
            tile.setPrefHeight(getFixedCellSize());
            tile.setOnMousePressed(event -> {
                click(getItem() * columns + column, event);
                event.consume();
            });
            box.getChildren().add(tile);
        }
    }
}
