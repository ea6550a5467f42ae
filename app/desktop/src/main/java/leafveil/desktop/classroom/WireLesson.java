package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import leafveil.classroom.Moment;
import leafveil.classroom.Rehearsal;
import leafveil.client.Wording;

/** A whole diagnosis of the chosen leaf, step by step. */
final class WireLesson extends Lesson {
    private static final double ALONE = 14.5;
    private static final double PAIRED = 8.4;

    WireLesson(Room room) {
        super(room);
        runOnce(
                () -> Rehearsal.of(room.model(), room.leaf().call()),
                run -> Math.max(1, run.moments().size()),
                this::showMoment);
    }

    private void showMoment(Rehearsal.Show run, int index) {
        if (run.moments().isEmpty()) {
            show(label(sentence(run.diagnosis().message())), text("class.wire.refused"));
            return;
        }
        if (controls.getChildren().isEmpty()) {
            controls.getChildren().add(timeline(run.moments()));
        }
        Moment moment = run.moments().get(index);
        boolean last = index == run.moments().size() - 1;
        String key = "class.wire." + (last ? "ANSWER" : moment.step().name());
        VBox between = centred(
                label(text(moment.online() ? "class.wire.online" : "class.wire.offline"), Styles.TEXT_MUTED),
                named("step", label(text(key + ".title", moment.layer()), "section")));
        between.getChildren().addAll(message("class.wire.up", moment.up()));
        between.getChildren().addAll(message("class.wire.down", moment.down()));
        for (Moment.Exhibit sum : moment.holdings().sum()) {
            between.getChildren().add(named("sum", room.forTheTeacher(exhibit(sum, 8.5))));
        }
        String nothing = text(last ? "class.wire.company.end" : "class.wire.company.weights");
        show(
                sides(
                        holdings(moment.holdings().farmer(), ""),
                        between,
                        holdings(moment.holdings().company(), nothing)),
                text(key, sentence(run.diagnosis().message())));
    }

    /** A mark for each moment, which jumps to it. */
    private Node timeline(List<Moment> moments) {
        HBox marks = grown(styled(new HBox(), "timeline"));
        for (Moment moment : moments) {
            int index = marks.getChildren().size();
            Region mark = named(
                    "moment-" + index,
                    grown(styled(new Region(), "mark", "step-" + moment.step().name())));
            mark.setOnMouseClicked(_ -> beat.set(index));
            beat.subscribe(now -> mark.setOpacity(index <= now.intValue() ? 1 : 0.25));
            marks.getChildren().add(mark);
        }
        return marks;
    }

    private static List<Node> message(String key, Moment.Traffic traffic) {
        return traffic.longest() == 0
                ? List.of()
                : List.of(styled(
                        new VBox(
                                label(text(key, Wording.size(traffic.bytes()), traffic.messages())),
                                label(traffic.opening() + " …", "hex", Styles.TEXT_MUTED)),
                        "message"));
    }

    private Node holdings(List<Moment.Exhibit> exhibits, String otherwise) {
        return exhibits.isEmpty()
                ? muted(otherwise)
                : abreast(exhibits.stream()
                        .map(each -> exhibit(each, exhibits.size() == 1 ? ALONE : PAIRED))
                        .toArray(Node[]::new));
    }

    private Node exhibit(Moment.Exhibit exhibit, double size) {
        return room.exhibit(
                exhibit.picture(), size, text("class.exhibit." + exhibit.kind().name()));
    }
}
