package leafveil.desktop.kit;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;

/** Which items of a grid are selected, and which has the keyboard. It follows the items, not their places, when the list changes. */
public final class GridSelection<T> {
    /** Goes up with every change. */
    public final IntegerProperty revision = new SimpleIntegerProperty();

    private final Set<T> selected = new HashSet<>();
    private List<T> items = List.of();
    private int cursor = -1;
    private int anchor = -1;

    /** If all that was selected has left the list, the next item that stayed is selected, so that a review goes on from there. */
    public void setItems(List<T> next) {
        Set<T> staying = selected.isEmpty() && cursor < 0 ? Set.of() : new HashSet<>(next);
        boolean hadSome = !selected.isEmpty();
        int successor = cursor < 0
                ? -1
                : items.subList(cursor, items.size()).stream()
                        .filter(staying::contains)
                        .findFirst()
                        .map(next::indexOf)
                        .orElse(next.size() - 1);
        anchor = anchor >= 0 && staying.contains(items.get(anchor)) ? next.indexOf(items.get(anchor)) : successor;
        cursor = successor;
        items = next;
        selected.retainAll(staying);
        if (hadSome && selected.isEmpty() && cursor >= 0) {
            selected.add(items.get(cursor));
        }
        changed();
    }

    public List<T> items() {
        return items;
    }

    /** In the list's order. */
    public List<T> selected() {
        return items.stream().filter(selected::contains).toList();
    }

    public int count() {
        return selected.size();
    }

    public boolean isSelected(T item) {
        return selected.contains(item);
    }

    /** The index of the item with the keyboard, or -1. */
    public int cursor() {
        return cursor;
    }

    /** The selected item to show: the one with the keyboard, or else the first. */
    public Optional<T> current() {
        return cursor >= 0 && selected.contains(items.get(cursor))
                ? Optional.of(items.get(cursor))
                : items.stream().filter(selected::contains).findFirst();
    }

    public void select(int index) {
        anchor = -1;
        extendTo(index);
    }

    /** Selects from the last plain click to this index. An index beyond the list stands for its end. */
    public void extendTo(int index) {
        if (!items.isEmpty()) {
            cursor = Math.clamp(index, 0, items.size() - 1);
            anchor = anchor < 0 ? cursor : anchor;
            selected.clear();
            selected.addAll(items.subList(Math.min(anchor, cursor), Math.max(anchor, cursor) + 1));
            changed();
        }
    }

    public void toggle(int index) {
        if (!selected.remove(items.get(index))) {
            selected.add(items.get(index));
        }
        cursor = index;
        anchor = index;
        changed();
    }

    public void selectAll() {
        selected.addAll(items);
        changed();
    }

    public void clear() {
        selected.clear();
        cursor = -1;
        anchor = -1;
        changed();
    }

    private void changed() {
        revision.set(revision.get() + 1);
    }
}
