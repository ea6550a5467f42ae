package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.named;

import java.util.List;
import leafveil.classroom.Workshop;
import leafveil.client.Wording;

/** One oblivious transfer. */
final class TransferLesson extends Lesson {
    TransferLesson(Room room) {
        super(room);
        controls.getChildren()
                .add(beatsNamed(List.of(text("class.transfer.wants", 0), text("class.transfer.wants", 1))));
        run(
                Workshop::new,
                workshop -> beat.subscribe(now -> run(() -> workshop.transfer(now.intValue()), this::showTransfer)));
    }

    private void showTransfer(Workshop.Transfer transfer) {
        Workshop.Wire wire = transfer.wire();
        show(
                sides(
                        centred(
                                label(text("class.transfer.choice", beat.get())),
                                hex(text("class.transfer.got"), wire.held())),
                        centred(
                                hex(
                                        text("class.transfer.request", Wording.size(transfer.requestBytes())),
                                        transfer.request(),
                                        "message"),
                                named("sum", room.forTheTeacher(label(text("class.transfer.match", wire.value()))))),
                        centred(hex(text("class.label", 0), wire.zero()), hex(text("class.label", 1), wire.one()))),
                text("class.transfer.moral"));
    }
}
