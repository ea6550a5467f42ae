package leafveil.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import leafveil.desktop.kit.GridSelection;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GridSelectionTest {
    private final GridSelection<String> selection = new GridSelection<>();

    @BeforeEach
    void fill() {
        selection.setItems(List.of("a", "b", "c", "d", "e"));
    }

    @Test
    void aRangeGrowsAndShrinksAroundWhereItBegan() {
        selection.select(2);
        selection.extendTo(9);
        assertThat(selection.selected()).containsExactly("c", "d", "e");
        selection.extendTo(1);
        selection.toggle(4);
        assertThat(selection.selected()).containsExactly("b", "c", "e");
    }

    @Test
    void newItemsDoNotShiftTheSelection() {
        selection.select(1);
        selection.setItems(List.of("new", "a", "b", "c"));
        selection.extendTo(3);
        assertThat(selection.selected()).containsExactly("b", "c");
    }

    @Test
    void whenTheSelectedLeaveTheNextThatStayedTakesOver() {
        selection.select(1);
        selection.extendTo(2);
        selection.setItems(List.of("a", "d", "e"));
        assertThat(selection.selected()).containsExactly("d");
        selection.setItems(List.of("a"));
        assertThat(selection.current()).contains("a");
        selection.setItems(List.of());
        assertThat(selection.current()).isEmpty();
    }
}
