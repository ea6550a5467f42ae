package leafveil.desktop.diagnose;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.primary;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.scrolling;
import static leafveil.desktop.kit.Widgets.section;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import leafveil.common.wording.Explanations;
import leafveil.common.wording.Formats;
import leafveil.desktop.history.DetailsDialog;
import leafveil.desktop.kit.NonNullValues;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.FindingText;
import leafveil.desktop.work.Photo;
import leafveil.records.history.History;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.PlantVerdict;
import leafveil.sdk.diagnosis.Score;
import leafveil.sdk.inference.Fallback;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignI;
import org.kordamp.ikonli.materialdesign2.MaterialDesignP;
import org.kordamp.ikonli.materialdesign2.MaterialDesignR;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;

/** The first selected photo and its result in plain words, under one verdict where several are selected. */
final class ResultPane extends VBox {
    private static final int SCORES_SHOWN = 3;
    private static final double PHOTO_FRACTION = 0.42;
    private static final int MIN_SIDE = 240;
    private static final int MAX_SIDE = 560;

    private final AppContext context;
    private final VBox words = grown(column());

    ResultPane(AppContext context, PhotoInput photoInput, Runnable showHeatMap) {
        this.context = context;
        ObservableValue<@Nullable Photo> photo =
                context.selected.map(photos -> photos.isEmpty() ? null : photos.getFirst());
        ObservableValue<Photo.@Nullable State> state = NonNullValues.in(photo).flatMap(now -> now.state);
        state.subscribe(now -> words.getChildren().setAll(now == null ? List.of() : wordsFor(now)));
        ObservableValue<Boolean> saved =
                NonNullValues.in(photo).flatMap(now -> now.saved).map(_ -> true).orElse(false);
        ObservableValue<Boolean> mapped = state.map(now ->
                        now instanceof Photo.State.Done done && done.diagnosis().heatMap() != null)
                .orElse(false);
        ObservableValue<Boolean> over = state.map(
                        now -> !(now instanceof Photo.State.Plain) || now == Photo.State.Plain.CANCELLED)
                .orElse(false);
        var actions = styled(
                new FlowPane(
                        shownWhen(
                                saved,
                                button(
                                        "result.details",
                                        MaterialDesignP.PENCIL_OUTLINE,
                                        () -> describe(context.selected.get().subList(0, 1)))),
                        shownWhen(mapped, button("result.why", MaterialDesignI.IMAGE_SEARCH_OUTLINE, showHeatMap)),
                        shownWhen(
                                over,
                                button(
                                        "result.again",
                                        MaterialDesignR.REFRESH,
                                        () -> photoInput.again(
                                                context.selected.get().getFirst())))),
                "actions");
        var preview = new Preview(
                context.pictures,
                photo,
                widthProperty()
                        .map(width -> Math.clamp(Math.floor(PHOTO_FRACTION * width.doubleValue()), MIN_SIDE, MAX_SIDE)),
                photoInput::box);
        preview.getChildren()
                .add(shownWhen(
                        saved,
                        named(
                                "saved",
                                styled(
                                        new Label(text("result.saved"), icon(MaterialDesignC.CHECK, "good")),
                                        Styles.TEXT_MUTED))));
        getStyleClass().add("column");
        setMinWidth(0);
        getChildren()
                .addAll(
                        plantCard(),
                        grown(card(scrolling(styled(new HBox(preview, words), "columns", "wide")), actions)));
    }

    private Node plantCard() {
        Label verdict = named("plant-verdict", label("", "subhead"));
        Label tally = muted("");
        Button save = primary("plant.save", MaterialDesignS.SPROUT, () -> describe(context.selected.get()));
        Runnable update = () -> {
            List<Photo> photos = context.selected.get();
            List<Diagnosis> leaves =
                    photos.stream().flatMap(photo -> photo.diagnosis().stream()).toList();
            boolean oneCrop = leaves.stream()
                            .filter(History::keeps)
                            .map(Diagnosis::crop)
                            .distinct()
                            .count()
                    <= 1;
            boolean waiting = photos.stream().anyMatch(Photo::isOpen);
            PlantVerdict plant = PlantVerdict.of(oneCrop ? leaves : List.of());
            verdict.setText(text("plant.verdict", FindingText.brief(plant)));
            verdict.setGraphic(FindingText.iconOf(plant));
            tally.setText(
                    oneCrop
                            ? sentence(Explanations.of(plant)) + (waiting ? " " + text("plant.waiting") : "")
                            : text("plant.mixed"));
            save.setDisable(waiting || !oneCrop || photos.stream().allMatch(photo -> photo.saved.get() == null));
        };
        context.selected.subscribe(_ -> update.run());
        context.queue.revision.subscribe((_, _) -> update.run());
        return shownWhen(
                context.selected.map(photos -> photos.size() > 1), card(row(new VBox(verdict, tally), spacer(), save)));
    }

    private void describe(List<Photo> photos) {
        DetailsDialog.show(
                context,
                photos.stream()
                        .flatMap(photo -> Stream.ofNullable(photo.saved.get()))
                        .toList(),
                _ -> {});
    }

    private static List<Node> wordsFor(Photo.State state) {
        Label headline = named("headline", label(PhotoStateText.headline(state), "headline"));
        headline.setGraphic(PhotoStateText.iconOf(state));
        List<Node> nodes = new ArrayList<>(List.of(headline, named("detail", label(PhotoStateText.detail(state)))));
        if (state == Photo.State.Plain.WORKING) {
            nodes.add(new ProgressBar());
        }
        if (state instanceof Photo.State.Done(Diagnosis diagnosis)) {
            nodes.addAll(findings(diagnosis));
        }
        return nodes;
    }

    private static List<Node> findings(Diagnosis diagnosis) {
        List<Node> nodes = new ArrayList<>();
        Fallback fallback = diagnosis.fallback();
        if (fallback != null) {
            nodes.add(named("fallback", label(text("result.notice", Explanations.of(fallback)), Styles.WARNING)));
        }
        boolean shortlisted = !diagnosis.shortlist().isEmpty();
        if (shortlisted) {
            nodes.add(new ShortlistPane(diagnosis.shortlist()));
        } else if (History.keeps(diagnosis)) {
            nodes.add(scores(diagnosis));
        }
        Double discoloured = diagnosis.discoloured();
        if (History.keeps(diagnosis) && discoloured != null) {
            nodes.add(named("discoloured", muted(text("result.discoloured", FindingText.percent(discoloured)))));
        }
        if (History.keeps(diagnosis) && !shortlisted) {
            nodes.add(advice(diagnosis));
        }
        return nodes;
    }

    private static Node scores(Diagnosis diagnosis) {
        var grid = styled(new GridPane(), "scores");
        for (Score score : diagnosis.scores().stream().limit(SCORES_SHOWN).toList()) {
            var bar = styled(new ProgressBar(score.probability()), Styles.MEDIUM);
            bar.setMaxWidth(Double.MAX_VALUE);
            var percent = new Label(FindingText.percent(score.probability()));
            percent.setMinWidth(USE_PREF_SIZE);
            GridPane.setHalignment(percent, HPos.RIGHT);
            GridPane.setHgrow(bar, Priority.ALWAYS);
            grid.addRow(grid.getRowCount(), new Label(Formats.title(score.label())), bar, percent);
        }
        return grid;
    }

    private static Node advice(Diagnosis diagnosis) {
        String note = diagnosis.note();
        String title = text(
                diagnosis.status() == Diagnosis.Status.DIAGNOSED ? "result.about" : "result.ifItIs",
                Formats.title(Objects.requireNonNull(diagnosis.label())));
        VBox advice = styled(column(section(title)), "advice");
        Diagnosis.partsOf(note.isEmpty() ? text("result.noNote") : note)
                .forEach(part -> advice.getChildren().add(label(part)));
        return named("advice", advice);
    }
}
