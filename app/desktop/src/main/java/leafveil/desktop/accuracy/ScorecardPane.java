package leafveil.desktop.accuracy;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.figure;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.section;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import leafveil.common.wording.Formats;

/** A scorecard's totals, and each class's recall beside its row of the confusion matrix. */
final class ScorecardPane extends VBox {
    /** Beyond this, a matrix is neither legible nor quick. */
    private static final int MAX_MATRIX_CLASSES = 24;

    private static final int SHADES = 4;

    ScorecardPane(Scorecard card) {
        getStyleClass().addAll("column", "panel", "scorecard");
        getChildren()
                .addAll(styled(
                        new FlowPane(
                                figure(Formats.percent(card.accuracy()), text("accuracy.right")),
                                figure(
                                        Formats.percent((double) card.diagnosed() / card.photos()),
                                        text("accuracy.diagnosed")),
                                figure(
                                        Formats.percent((double) card.diagnosedWrongly() / card.photos()),
                                        text("accuracy.wrong")),
                                figure(Formats.count(card.photos()), text("accuracy.photos"))),
                        "figures"));
        if (card.byCrop().size() > 1) {
            getChildren().add(new CropTable(card.byCrop()));
        }
        getChildren().add(matrix(card));
        if (card.classes().size() <= MAX_MATRIX_CLASSES) {
            getChildren()
                    .add(label(
                            text(
                                    "accuracy.matrix.key",
                                    card.classes().size(),
                                    Formats.title(card.classes().getLast())),
                            Styles.TEXT_MUTED,
                            Styles.TEXT_SMALL));
        }
    }

    private static Node matrix(Scorecard card) {
        int columns =
                card.classes().size() > MAX_MATRIX_CLASSES ? 0 : card.classes().size() + 1;
        var grid = named("confusion", styled(new GridPane(), "matrix"));
        grid.add(section(text("accuracy.truth")), 0, 0);
        grid.add(section(text("accuracy.recall")), 1, 0, 2, 1);
        for (int guess = 0; guess < columns; guess++) {
            grid.add(
                    styled(
                            new Label(guess < card.classes().size() ? String.valueOf(guess + 1) : "–"),
                            "count",
                            "section"),
                    3 + guess,
                    0);
        }
        for (int truth = 0; truth < card.classes().size(); truth++) {
            String name = card.classes().get(truth);
            List<Integer> guesses = card.confusion().get(name);
            if (guesses != null) {
                int photos = guesses.stream().mapToInt(Integer::intValue).sum();
                double recall = (double) guesses.get(truth) / photos;
                int row = grid.getRowCount();
                grid.addRow(
                        row,
                        styled(new Label((truth + 1) + "  " + Formats.title(name.replace("/", ": "))), "truth"),
                        styled(new ProgressBar(recall), Styles.MEDIUM),
                        styled(new Label(Formats.percent(recall)), "recall"));
                for (int guess = 0; guess < columns; guess++) {
                    String taken = guess < card.classes().size()
                            ? Formats.title(card.classes().get(guess))
                            : text("accuracy.turnedAway");
                    grid.add(
                            cell(
                                    guesses.get(guess),
                                    photos,
                                    guess == truth,
                                    text("accuracy.cell", Formats.title(name), taken, guesses.get(guess))),
                            3 + guess,
                            row);
                }
            }
        }
        return grid;
    }

    private static Node cell(int count, int photos, boolean right, String meaning) {
        Label cell = styled(new Label(count == 0 ? "" : String.valueOf(count)), "count", "tally");
        if (count > 0) {
            // The square root keeps a few mistakes visible.
            styled(
                    cell,
                    right ? "right" : "wrong",
                    "shade-" + (int) Math.ceil(SHADES * Math.sqrt((double) count / photos)));
            cell.setTooltip(new Tooltip(meaning));
            cell.setAccessibleText(meaning);
        }
        return cell;
    }
}
