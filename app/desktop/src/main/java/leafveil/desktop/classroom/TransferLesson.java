package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.named;

import java.util.List;
import leafveil.classroom.primitives.GarblingDemo;
import leafveil.common.wording.Formats;

/** One oblivious transfer. */
final class TransferLesson extends Lesson {
    TransferLesson(LessonContext context) {
        super(context);
        controls.getChildren()
                .add(stepsNamed(List.of(text("class.transfer.wants", 0), text("class.transfer.wants", 1))));
        run(
                GarblingDemo::new,
                demo -> step.subscribe(now -> run(() -> demo.transfer(now.intValue()), this::showTransfer)));
    }

    private void showTransfer(GarblingDemo.Transfer transfer) {
        GarblingDemo.Wire wire = transfer.wire();
        show(
                sides(
                        centred(
                                label(text("class.transfer.choice", step.get())),
                                hex(text("class.transfer.got"), wire.held())),
                        centred(
                                hex(
                                        text("class.transfer.request", Formats.size(transfer.requestBytes())),
                                        transfer.request(),
                                        "message"),
                                named("sum", context.forTheTeacher(label(text("class.transfer.match", wire.value()))))),
                        centred(hex(text("class.label", 0), wire.zero()), hex(text("class.label", 1), wire.one()))),
                text("class.transfer.moral"));
    }
}
