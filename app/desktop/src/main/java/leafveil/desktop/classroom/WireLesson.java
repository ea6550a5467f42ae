package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Messages.sentence;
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
import leafveil.classroom.trace.ProtocolTrace;
import leafveil.classroom.trace.TraceStep;
import leafveil.common.wording.Explanations;
import leafveil.common.wording.Formats;

/** A whole diagnosis of the chosen leaf, step by step. */
final class WireLesson extends Lesson {
    private static final double ALONE = 14.5;
    private static final double PAIRED = 8.4;

    WireLesson(LessonContext context) {
        super(context);
        runOnce(
                () -> ProtocolTrace.of(context.model(), context.leaf().call()),
                run -> Math.max(1, run.traceSteps().size()),
                this::showStep);
    }

    private void showStep(ProtocolTrace.Result run, int index) {
        if (run.traceSteps().isEmpty()) {
            show(label(sentence(Explanations.of(run.diagnosis()))), text("class.wire.refused"));
            return;
        }
        if (controls.getChildren().isEmpty()) {
            controls.getChildren().add(timeline(run.traceSteps()));
        }
        TraceStep traceStep = run.traceSteps().get(index);
        boolean last = index == run.traceSteps().size() - 1;
        String key = "class.wire." + (last ? "ANSWER" : traceStep.step().name());
        VBox between = centred(
                label(text(traceStep.online() ? "class.wire.online" : "class.wire.offline"), Styles.TEXT_MUTED),
                named("step", label(text(key + ".title", traceStep.layer()), "section")));
        between.getChildren().addAll(message("class.wire.up", traceStep.up()));
        between.getChildren().addAll(message("class.wire.down", traceStep.down()));
        for (TraceStep.Exhibit sum : traceStep.holdings().sum()) {
            between.getChildren().add(named("sum", context.forTheTeacher(exhibit(sum, 8.5))));
        }
        String nothing = text(last ? "class.wire.company.end" : "class.wire.company.weights");
        show(
                sides(
                        holdings(traceStep.holdings().farmer(), ""),
                        between,
                        holdings(traceStep.holdings().company(), nothing)),
                text(key, sentence(Explanations.of(run.diagnosis()))));
    }

    /** A mark for each step, which jumps to it. */
    private Node timeline(List<TraceStep> traceSteps) {
        HBox marks = grown(styled(new HBox(), "timeline"));
        for (TraceStep traceStep : traceSteps) {
            int index = marks.getChildren().size();
            Region mark = named(
                    "moment-" + index,
                    grown(styled(
                            new Region(), "mark", "step-" + traceStep.step().name())));
            mark.setOnMouseClicked(_ -> step.set(index));
            step.subscribe(now -> mark.setOpacity(index <= now.intValue() ? 1 : 0.25));
            marks.getChildren().add(mark);
        }
        return marks;
    }

    private static List<Node> message(String key, TraceStep.Traffic traffic) {
        return traffic.longest() == 0
                ? List.of()
                : List.of(styled(
                        new VBox(
                                label(text(key, Formats.size(traffic.bytes()), traffic.messages())),
                                label(traffic.opening() + " …", "hex", Styles.TEXT_MUTED)),
                        "message"));
    }

    private Node holdings(List<TraceStep.Exhibit> exhibits, String otherwise) {
        return exhibits.isEmpty()
                ? muted(otherwise)
                : abreast(exhibits.stream()
                        .map(each -> exhibit(each, exhibits.size() == 1 ? ALONE : PAIRED))
                        .toArray(Node[]::new));
    }

    private Node exhibit(TraceStep.Exhibit exhibit, double size) {
        return context.exhibit(
                exhibit.picture(), size, text("class.exhibit." + exhibit.kind().name()));
    }
}
