package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.text.Collator;
import java.util.Comparator;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import leafveil.desktop.kit.Messages;
import leafveil.desktop.work.FindingText;
import leafveil.records.history.Outcome;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Totals;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignE;

/** The filters over the grid. */
final class FilterBar extends HBox {
    private final ObjectProperty<RecordFilter> filter;
    private final ToggleButton needsLook =
            named("filter-look", styled(new ToggleButton("", icon(MaterialDesignE.EYE_OUTLINE)), "look"));
    private final FacetBox results;
    private final FacetBox crops;
    private final FacetBox fields;
    private final FacetBox dates;

    FilterBar(ObjectProperty<RecordFilter> filter) {
        this.filter = filter;
        results = new FacetBox("filter.result", filter, FilterBar::anyResult);
        crops = new FacetBox("filter.crop", filter, now -> now.withCrop(null));
        fields = new FacetBox("filter.field", filter, now -> now.withField(null));
        dates = new FacetBox("filter.date", filter, now -> now.withDates(null, null));
        needsLook.setMinWidth(USE_PREF_SIZE);
        needsLook.setTooltip(new Tooltip(text("filter.look.detail")));
        needsLook.setOnAction(_ -> filter.set(anyResult(filter.get()).withNeedsLook(needsLook.isSelected())));
        filter.subscribe(now -> needsLook.setSelected(now.needsLook()));
        Button clear =
                styled(button("filter.clear", MaterialDesignC.CLOSE, () -> filter.set(RecordFilter.ALL)), Styles.FLAT);
        getStyleClass().add("row");
        getChildren()
                .addAll(
                        needsLook,
                        results,
                        crops,
                        fields,
                        dates,
                        shownWhen(filter.isNotEqualTo(RecordFilter.ALL), clear));
    }

    static RecordFilter anyResult(RecordFilter filter) {
        return filter.withOutcome(null).withLabel(null).withNeedsLook(false);
    }

    /** A label alone would let unsure guesses through too. */
    static RecordFilter sickWith(RecordFilter filter, String label) {
        return filter.withOutcome(Outcome.SICK).withLabel(label);
    }

    void show(Totals totals) {
        RecordFilter now = filter.get();
        Comparator<FacetBox.Option> byName = Comparator.comparing(FacetBox.Option::name, Collator.getInstance());
        needsLook.setText(text("filter.look", totals.needsLook()));
        results.offer(Stream.concat(
                options(
                        totals.outcomes(),
                        now.label() == null ? now.outcome() : null,
                        outcome -> text("outcome." + outcome.name()),
                        RecordFilter::withOutcome),
                options(totals.labels(), now.label(), FindingText::titleOf, FilterBar::sickWith)
                        .sorted(byName)));
        crops.offer(options(totals.crops(), now.crop(), FindingText::titleOf, RecordFilter::withCrop)
                .sorted(byName));
        fields.offer(options(totals.fields(), now.field(), FindingText::fieldName, RecordFilter::withField)
                .sorted(byName));
        dates.offer(options(totals.dates(), now.from(), Messages::dateText, (wider, day) -> wider.withDates(day, day))
                .toList()
                .reversed()
                .stream());
    }

    /** In their natural order. The chosen value stays on offer when no photo has it any more. */
    private static <T extends Comparable<? super T>> Stream<FacetBox.Option> options(
            Map<T, Integer> counts,
            @Nullable T chosen,
            Function<T, String> name,
            BiFunction<RecordFilter, T, RecordFilter> narrow) {
        return Stream.concat(counts.keySet().stream(), Stream.ofNullable(chosen))
                .distinct()
                .sorted()
                .map(value -> new FacetBox.Option(
                        name.apply(value),
                        counts.getOrDefault(value, 0),
                        value.equals(chosen),
                        wider -> narrow.apply(wider, value)));
    }
}
