package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.label;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.layout.VBox;
import leafveil.classroom.primitives.GarblingDemo;

/** One garbled AND gate, with its real labels. */
final class GateLesson extends Lesson {
    GateLesson(LessonContext context) {
        super(context);
        controls.getChildren()
                .add(stepsNamed(IntStream.range(0, 4)
                        .mapToObj(bits -> text("class.gate.inputs", bits / 2, bits % 2))
                        .toList()));
        run(
                GarblingDemo::new,
                demo -> step.subscribe(now ->
                        run(() -> demo.and(now.intValue() / 2, now.intValue() % 2), this::showGate)));
    }

    private void showGate(GarblingDemo.Run run) {
        Map<String, GarblingDemo.Wire> wires = new LinkedHashMap<>();
        wires.put("a", run.company().getFirst());
        wires.put("b", run.farmer().getFirst());
        wires.put(text("class.gate.output"), run.gates().getFirst());
        VBox held = centred();
        VBox pairs = centred();
        wires.forEach((name, wire) -> {
            held.getChildren().add(abreast(hex(name, wire.held()), context.forTheTeacher(label("= " + wire.value()))));
            pairs.getChildren()
                    .add(abreast(hex(name + " = 0", wire.zero(), "small"), hex(name + " = 1", wire.one(), "small")));
        });
        show(
                sides(
                        held,
                        centred(
                                hex(text("class.gate.row", 1), run.rows().getFirst(), "message"),
                                hex(text("class.gate.row", 2), run.rows().getLast(), "message")),
                        pairs),
                text("class.gate.moral", run.output()));
    }
}
