package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.section;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.List;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.classroom.fusion.StageGraph;

/** Each stage of a Sphynx and of a Seesaw model, as trained and as fused. */
final class FusionLesson extends Lesson {
    FusionLesson(LessonContext context) {
        super(context);
        runOnce(StageGraph::shipped, List::size, (stages, index) -> {
            StageGraph stage = stages.get(index);
            if (controls.getChildren().isEmpty()) {
                controls.getChildren()
                        .add(stepsNamed(stages.stream()
                                .map(each -> each.stage() == 1
                                        ? text("class.fusion." + each.model()) + " 1"
                                        : "" + each.stage())
                                .toList()));
            }
            VBox before = grown(card(section(text("class.fusion.before")), new Diagram(stage.before(), stage.relus())));
            VBox after = grown(card(section(text("class.fusion.after")), new Diagram(stage.after(), stage.relus())));
            before.setPrefWidth(700);
            after.setPrefWidth(300);
            show(
                    styled(new HBox(before, after), "columns"),
                    text("class.fusion.moral", linearBoxes(stage.before()), linearBoxes(stage.after()), stage.relus()));
        });
    }

    private static long linearBoxes(List<StageGraph.Box> boxes) {
        return boxes.stream()
                .filter(box -> box.kind() == StageGraph.Kind.CONVOLUTION || box.kind() == StageGraph.Kind.POOL)
                .count();
    }
}
