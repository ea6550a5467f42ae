package leafveil.desktop.kit;

import static leafveil.desktop.kit.Widgets.styled;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Dimension2D;
import javafx.geometry.HPos;
import javafx.geometry.Orientation;
import javafx.geometry.VPos;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * A grid of tiles with multiple selection, by mouse and keyboard. Only the rows in view have nodes, and those never leave
 * the scene: a list view styles a whole row again at each step of scrolling.
 */
public final class TileGrid<T> extends Region {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
    private static final PseudoClass CURSOR = PseudoClass.getPseudoClass("cursor");
    private static final int SCROLL_BAR = 12;

    /** A node, and the item that it shows now. */
    private record Slot<T>(Region tile, ObjectProperty<@Nullable T> item) {}

    private final GridSelection<T> selection;
    private final Dimension2D tileSize;
    private final Function<ObservableValue<@Nullable T>, Region> tiles;
    private final Runnable open;
    private final ScrollBar bar = new ScrollBar();
    private final List<Slot<T>> slots = new ArrayList<>();
    private int columns = 1;

    /**
     * Tiles widen from {@code tileSize} to fill a row. {@code tiles} makes a node that shows whichever item it is given.
     * {@code open} is for Enter and a double click.
     */
    public TileGrid(
            GridSelection<T> selection,
            Dimension2D tileSize,
            Function<ObservableValue<@Nullable T>, Region> tiles,
            Runnable open) {
        this.selection = selection;
        this.tileSize = tileSize;
        this.tiles = tiles;
        this.open = open;
        getStyleClass().add("tile-grid");
        setFocusTraversable(true);
        setMinSize(0, 0);
        var clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
        bar.setOrientation(Orientation.VERTICAL);
        bar.setUnitIncrement(tileSize.getHeight() / 2);
        getChildren().add(bar);
        bar.valueProperty().subscribe((_, _) -> arrange());
        layoutBoundsProperty().subscribe((_, _) -> measure());
        selection.revision.subscribe((_, _) -> measure());
        setOnScroll(event -> scrollTo(bar.getValue() - 2 * event.getDeltaY()));
        setOnKeyPressed(key -> {
            if (press(key)) {
                key.consume();
            }
        });
    }

    /** In pixels from the top. */
    public void scrollTo(double offset) {
        bar.setValue(Math.clamp(offset, 0, bar.getMax()));
    }

    /** Scrolls no further than it takes to show the item with the keyboard. */
    public void showCursor() {
        if (selection.cursor() >= 0) {
            double top = Math.floorDiv(selection.cursor(), columns) * tileSize.getHeight();
            scrollTo(Math.min(top, Math.max(bar.getValue(), top + tileSize.getHeight() - getHeight())));
        }
    }

    @Override
    protected void layoutChildren() {
        layoutInArea(bar, getWidth() - SCROLL_BAR, 0, SCROLL_BAR, getHeight(), 0, HPos.CENTER, VPos.TOP);
    }

    private void measure() {
        columns = Math.max(1, (int) ((getWidth() - SCROLL_BAR) / tileSize.getWidth()));
        while (slots.size() < columns * (Math.ceil(getHeight() / tileSize.getHeight()) + 1)) {
            addSlot();
        }
        double whole = Math.max(1, Math.ceilDiv(selection.items().size(), columns) * tileSize.getHeight());
        bar.setMax(Math.max(0, whole - getHeight()));
        bar.setVisibleAmount(bar.getMax() * getHeight() / whole);
        bar.setBlockIncrement(getHeight());
        bar.setVisible(bar.getMax() > 0);
        scrollTo(bar.getValue());
        arrange();
    }

    /** An item keeps its slot for as long as it is in view. */
    private void arrange() {
        List<T> items = selection.items();
        double width = Math.floor((getWidth() - SCROLL_BAR) / columns);
        int first = columns * (int) (bar.getValue() / tileSize.getHeight());
        for (int index = first; index < first + slots.size(); index++) {
            Slot<T> slot = slots.get(index % slots.size());
            T item = index < items.size() ? items.get(index) : null;
            double top = Math.floorDiv(index, columns) * tileSize.getHeight() - bar.getValue();
            slot.item.set(item);
            slot.tile.setVisible(item != null);
            slot.tile.resizeRelocate(index % columns * width, Math.rint(top), width, tileSize.getHeight());
            slot.tile.pseudoClassStateChanged(CHOSEN, item != null && selection.isSelected(item));
            slot.tile.pseudoClassStateChanged(CURSOR, index == selection.cursor());
            if (index == selection.cursor()) {
                accessibleHelpProperty().bind(slot.tile.accessibleTextProperty());
            }
        }
    }

    private void addSlot() {
        ObjectProperty<@Nullable T> item = new SimpleObjectProperty<>();
        Region tile = styled(tiles.apply(item), "grid-tile");
        tile.setManaged(false);
        tile.setOnMousePressed(event -> click(selection.items().indexOf(item.get()), event));
        slots.add(new Slot<>(tile, item));
        getChildren().add(tile);
    }

    private boolean press(KeyEvent key) {
        int at = selection.cursor();
        int page = columns * Math.max(1, (int) (getHeight() / tileSize.getHeight()));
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
}
