package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Messages.text;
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
import leafveil.classroom.Roads;
import leafveil.client.Wording;
import leafveil.desktop.accuracy.ModelCard;
import leafveil.inference.cost.Scheme;
import leafveil.inference.cost.Spent;
import leafveil.models.encoder.EncoderPlan;

/** DELPHI beside encryption alone. */
final class RoadsLesson extends Lesson {
    private record Outcome(List<Roads.Trip> trips, Map<String, Double> accuracies) {}

    RoadsLesson(Room room) {
        super(room);
        run(() -> new Outcome(Roads.of(room.leaf().call()), ModelCard.accuracies()), this::showTrips);
    }

    private void showTrips(Outcome outcome) {
        if (outcome.trips.isEmpty()) {
            show(new Label(), text("class.wire.refused"));
            return;
        }
        var table = styled(new GridPane(), "roads");
        table.addColumn(0, new Label());
        Stream.of("time", "traffic", "rounds", "accuracy", "exact", "answer")
                .forEach(row -> table.addColumn(0, muted(text("class.roads." + row))));
        for (Roads.Trip trip : outcome.trips) {
            table.addColumn(
                    table.getColumnCount(),
                    label(text("class.roads." + trip.scheme().name()), "section"),
                    label(Wording.duration(trip.spent().seconds()), "subhead"),
                    label(Wording.size(trip.spent().bytes()), "subhead"),
                    label(Wording.count(trip.spent().rounds()), "subhead"),
                    label(Wording.percent(Objects.requireNonNull(outcome.accuracies.get(trip.model()))), "subhead"),
                    label(text(
                            trip.scheme() == Scheme.CKKS ? "class.roads.near" : "class.roads.same",
                            EncoderPlan.TOLERANCE)),
                    label(trip.diagnosis().scores().getFirst().toString()));
        }
        Spent garbled = outcome.trips.getFirst().spent();
        show(
                card(grown(table)),
                text("class.roads.moral", outcome.trips.getLast().spent().seconds() / garbled.seconds()));
    }
}
