package leafveil.desktop.fields;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.caption;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.line;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.placeholder;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.section;
import static leafveil.desktop.kit.Widgets.shownAs;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.Messages;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.work.FindingText;
import leafveil.records.history.Ailment;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Fields;
import leafveil.records.history.Outcome;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Visit;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignE;
import org.kordamp.ikonli.materialdesign2.MaterialDesignH;
import org.kordamp.ikonli.materialdesign2.MaterialDesignM;
import org.kordamp.ikonli.materialdesign2.MaterialDesignV;

/** One field at one visit: what was found, how that has changed, and where. */
final class FieldPane extends VBox {
    private static final int VISITS_CHARTED = 12;

    private final Fields fields;
    private final BiConsumer<RecordFilter, @Nullable Long> showRecords;
    private final SerialExecutor reader = new SerialExecutor("places");
    private final Label name = named("field-name", line("", "subhead"));
    private final ComboBox<LocalDate> visits = new ComboBox<>();
    private final Label tally = named("field-tally", muted(""));
    private final Button review =
            styled(button("fields.review", MaterialDesignE.EYE_OUTLINE, this::review), Styles.SMALL, "look");
    private final VBox table = column();
    private final StackPane trend = grown(new StackPane());
    private final StackPane map = grown(new StackPane());
    private final FlowPane key = styled(new FlowPane(), "legend");
    private @Nullable FieldHistory field;
    private boolean updating;

    FieldPane(Fields fields, BiConsumer<RecordFilter, @Nullable Long> showRecords) {
        this.fields = fields;
        this.showRecords = showRecords;
        visits.setConverter(shownAs(Messages::dateText));
        visits.setMinWidth(USE_PREF_SIZE);
        visits.valueProperty().subscribe((_, _) -> showVisit());
        Node found = card(
                row(
                        name,
                        spacer(),
                        caption("fields.visit", visits),
                        visits,
                        button(
                                "fields.photos",
                                MaterialDesignV.VIEW_GRID_OUTLINE,
                                () -> showRecords.accept(atVisit(), null))),
                row(tally, review),
                table);
        Node pictures = styled(
                grown(card(
                        grown(styled(
                                new HBox(half("fields.trend", trend), half("fields.map", map)), "columns", "wide")),
                        key)),
                "field-pictures");
        getStyleClass().add("column");
        getChildren().addAll(found, pictures);
    }

    /** The same field stays at the visit that was chosen, unless that was its latest. */
    void show(FieldHistory next) {
        List<LocalDate> dates =
                next.visits().reversed().stream().map(Visit::date).toList();
        boolean stays = field != null
                && field.name().equals(next.name())
                && visits.getSelectionModel().getSelectedIndex() > 0
                && dates.contains(visits.getValue());
        LocalDate date = stays ? visits.getValue() : dates.getFirst();
        field = next;
        updating = true;
        visits.getItems().setAll(dates);
        visits.setValue(date);
        updating = false;

        name.setText(FindingText.fieldName(next.name()));
        showKey(new AilmentColours(next.ailments()));
        showVisit();
    }

    private void showVisit() {
        FieldHistory shown = field;
        if (shown == null || updating) {
            return;
        }
        Visit visit = shown.visits().stream()
                .filter(each -> each.date().equals(visits.getValue()))
                .findFirst()
                .orElseThrow();
        var colours = new AilmentColours(shown.ailments());
        RecordFilter photos = atVisit();
        tally.setText(text("fields.tally", visit.plants(), visit.sick(), visit.healthy()));
        review.setText(text("fields.review", visit.unsure()));
        review.setVisible(visit.unsure() > 0);
        table.getChildren()
                .setAll(new IncidenceTable(
                        shown, visit, colours, ailment -> showRecords.accept(photos.withAilment(ailment), null)));
        visit.suspected().forEach((ailment, plants) -> table.getChildren().add(suspicion(ailment, plants)));
        trend.getChildren()
                .setAll(
                        shown.visits().size() < 2
                                ? placeholder(MaterialDesignC.CHART_LINE, text("fields.trend.none"))
                                : new TrendChart(around(shown, visit), colours));
        showMap(photos, colours);
    }

    private static Node suspicion(Ailment ailment, int plants) {
        Label warning = label(text("fields.suspected", plants, FindingText.nameOf(ailment.label())), Styles.DANGER);
        warning.setGraphic(icon(MaterialDesignH.HELP_CIRCLE_OUTLINE));
        return warning;
    }

    /** The visits that lead up to this one, or that follow it where it is among the first. */
    private static FieldHistory around(FieldHistory field, Visit visit) {
        int end = Math.min(
                field.visits().size(), Math.max(VISITS_CHARTED, field.visits().indexOf(visit) + 1));
        return new FieldHistory(field.name(), field.visits().subList(Math.max(0, end - VISITS_CHARTED), end));
    }

    private void showMap(RecordFilter photos, AilmentColours colours) {
        reader.runLatest(
                () -> fields.places(photos),
                spots -> map.getChildren()
                        .setAll(
                                spots.isEmpty()
                                        ? placeholder(MaterialDesignM.MAP_MARKER_OFF_OUTLINE, text("places.none"))
                                        : new PlaceMap(spots, colours, id -> showRecords.accept(photos, id))),
                failure -> map.getChildren().setAll(placeholder(MaterialDesignA.ALERT, sentence(failure))));
    }

    private void showKey(AilmentColours colours) {
        key.getChildren().clear();
        colours.ailments().stream()
                .limit(AilmentColours.COUNT)
                .forEach(ailment -> addKey(colours.nameOf(ailment), Outcome.SICK, colours.of(ailment)));
        if (colours.ailments().size() > AilmentColours.COUNT) {
            addKey(
                    text("places.other"),
                    Outcome.SICK,
                    colours.of(colours.ailments().getLast()));
        }
        addKey(text("outcome.HEALTHY"), Outcome.HEALTHY, "healthy");
        addKey(text("places.unjudged"), Outcome.UNSURE, "unjudged");
    }

    private void addKey(String words, Outcome outcome, String style) {
        key.getChildren().add(new Label(words, PlaceMap.symbol(outcome, style)));
    }

    private void review() {
        showRecords.accept(atVisit().withNeedsLook(true), null);
    }

    private RecordFilter atVisit() {
        return RecordFilter.ALL
                .withField(Objects.requireNonNull(field).name())
                .withDates(visits.getValue(), visits.getValue());
    }

    private static Node half(String title, Region content) {
        content.setMinSize(0, 0);
        content.setPrefSize(0, 0);
        VBox half = grown(styled(new VBox(section(text(title)), content), "half"));
        half.setPrefWidth(0);
        half.setMinSize(0, 0);
        return half;
    }
}
