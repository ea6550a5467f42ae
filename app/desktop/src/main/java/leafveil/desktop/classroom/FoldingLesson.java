package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.section;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.List;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.classroom.Blueprint;

/** Each stage of a Sphynx and of a Seesaw model, as trained and as folded. */
final class FoldingLesson extends Lesson {
    FoldingLesson(Room room) {
        super(room);
        runOnce(Blueprint::shipped, List::size, (stages, index) -> {
            Blueprint stage = stages.get(index);
            if (controls.getChildren().isEmpty()) {
                controls.getChildren()
                        .add(beatsNamed(stages.stream()
                                .map(each -> each.stage() == 1
                                        ? text("class.folding." + each.model()) + " 1"
                                        : "" + each.stage())
                                .toList()));
            }
            VBox before =
                    grown(card(section(text("class.folding.before")), new Diagram(stage.before(), stage.relus())));
            VBox after = grown(card(section(text("class.folding.after")), new Diagram(stage.after(), stage.relus())));
            before.setPrefWidth(700);
            after.setPrefWidth(300);
            show(
                    styled(new HBox(before, after), "columns"),
                    text(
                            "class.folding.moral",
                            linearBoxes(stage.before()),
                            linearBoxes(stage.after()),
                            stage.relus()));
        });
    }

    private static long linearBoxes(List<Blueprint.Box> boxes) {
        return boxes.stream()
                .filter(box -> box.kind() == Blueprint.Kind.CONVOLUTION || box.kind() == Blueprint.Kind.POOL)
                .count();
    }
}
