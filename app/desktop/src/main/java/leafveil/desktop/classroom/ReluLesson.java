package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.List;
import javafx.beans.property.IntegerProperty;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.classroom.primitives.GarblingDemo;
import leafveil.common.wording.Formats;

/** A whole garbled ReLU, on a sum that is narrow enough to see. */
final class ReluLesson extends Lesson {
    private static final int DIGITS = 4;

    ReluLesson(LessonContext context) {
        super(context);
        int half = 1 << (GarblingDemo.RELU.inputBits() - 1);
        IntegerProperty sum = dial("class.relu.sum", -half, half - 1, List.of(100, -100, 400));
        run(GarblingDemo::new, demo -> sum.subscribe(now -> run(() -> demo.relu(now.intValue()), this::showRun)));
    }

    private void showRun(GarblingDemo.ReluRun relu) {
        GarblingDemo.Run run = relu.run();
        int carries = GarblingDemo.RELU.inputBits() - 1;
        int clamps = run.gates().size() - GarblingDemo.RELU.outputBits();
        var rows = styled(new GridPane(), "form", "wires");
        addRow(rows, text("class.relu.farmer", relu.farmerShare()), run.farmer());
        addRow(rows, text("class.relu.company", relu.companyShare()), run.company());
        addRow(rows, text("class.relu.carries"), run.gates().subList(0, carries));
        addRow(rows, text("class.relu.range"), run.gates().subList(carries, clamps));
        addRow(
                rows,
                text("class.relu.clamp"),
                run.gates().subList(clamps, run.gates().size()));
        rows.add(
                named("output", label(text("class.relu.output", run.output()), "subhead")),
                0,
                rows.getRowCount(),
                2,
                1);
        show(rows, text("class.relu.moral", run.gates().size(), Formats.size(run.bytes())));
    }

    private void addRow(GridPane rows, String name, List<GarblingDemo.Wire> wires) {
        HBox tiles = styled(new HBox(), "tiles");
        for (GarblingDemo.Wire wire : wires.reversed()) {
            tiles.getChildren()
                    .add(styled(
                            new VBox(
                                    styled(new Label(wire.held().toString().substring(0, DIGITS)), "hex"),
                                    context.forTheTeacher(new Label("" + wire.value()))),
                            "tile"));
        }
        rows.addRow(rows.getRowCount(), new Label(name), tiles);
    }
}
