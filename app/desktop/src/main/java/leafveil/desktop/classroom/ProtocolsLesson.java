package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import leafveil.classroom.costs.ProtocolComparison;
import leafveil.common.wording.Explanations;
import leafveil.common.wording.Formats;
import leafveil.desktop.accuracy.ModelCard;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.Scheme;
import leafveil.sdk.diagnosis.Diagnosis;

/** Compares DELPHI's two back ends with CKKS. */
final class ProtocolsLesson extends Lesson {
    private record Outcome(List<Diagnosis> runs, Map<String, Double> accuracies) {}

    ProtocolsLesson(LessonContext context) {
        super(context);
        run(() -> new Outcome(ProtocolComparison.of(context.leaf().call()), ModelCard.accuracies()), this::showRuns);
    }

    private void showRuns(Outcome outcome) {
        if (outcome.runs.isEmpty()) {
            show(new Label(), text("class.wire.refused"));
            return;
        }
        var table = styled(new GridPane(), "protocols");
        table.addColumn(0, new Label());
        Stream.of("time", "traffic", "rounds", "accuracy", "exact", "answer")
                .forEach(row -> table.addColumn(0, muted(text("class.protocols." + row))));
        for (Diagnosis run : outcome.runs) {
            Cost cost = Objects.requireNonNull(run.cost());
            String model = Objects.requireNonNull(run.model()).name();
            table.addColumn(
                    table.getColumnCount(),
                    label(text("class.protocols." + cost.scheme().name()), "section"),
                    label(Formats.duration(cost.total().seconds()), "subhead"),
                    label(Formats.size(cost.total().bytes()), "subhead"),
                    label(Formats.count(cost.total().rounds()), "subhead"),
                    label(Formats.percent(Objects.requireNonNull(outcome.accuracies.get(model))), "subhead"),
                    label(text(
                            cost.scheme() == Scheme.CKKS ? "class.protocols.near" : "class.protocols.same",
                            CkksModelSpec.TOLERANCE)),
                    label(Explanations.bestGuess(run)));
        }
        show(
                card(grown(table)),
                text("class.protocols.moral", secondsOf(outcome.runs.getLast()) / secondsOf(outcome.runs.getFirst())));
    }

    private static double secondsOf(Diagnosis run) {
        return Objects.requireNonNull(run.cost()).total().seconds();
    }
}
