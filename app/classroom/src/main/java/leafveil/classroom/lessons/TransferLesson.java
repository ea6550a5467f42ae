package leafveil.classroom.lessons;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import leafveil.classroom.course.Dial;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Symbol;
import leafveil.classroom.drawing.Type;
import leafveil.classroom.primitives.ObliviousTransfer;

/** One oblivious transfer, message by message. */
final class TransferLesson extends Lesson {
    private static final double LABELS_Y = 135;
    private static final double KEYS_Y = 265;
    private static final double BOXES_Y = 400;

    /** How far the transfer has got. */
    private enum Phase {
        START,
        KEYS,
        LOCKED,
        OPENED
    }

    private final Lazy<ObliviousTransfer> transfer = Lazy.of(() -> ObliviousTransfer.of(1));

    TransferLesson() {
        super("transfer");
    }

    @Override
    protected void write(Script script) {
        script.show("want", this::want);
        script.show(
                "keys",
                () -> slide(
                        draw(transfer.get(), Phase.KEYS),
                        "keys",
                        transfer.get().key().tag(),
                        transfer.get().choice()));
        script.predict(() -> slide(draw(transfer.get(), Phase.LOCKED), "ask"), () -> opened(transfer.get()));
        script.explore(
                "choice",
                0,
                bit -> opened(ObliviousTransfer.of(bit)).with(Dial.of(text("wants"), List.of("0", "1"), bit)));
        script.check(() -> opened(transfer.get()));
    }

    /** The two simple ways, and what each gives away. */
    private Slide want() throws IOException {
        Drawing drawing = draw(transfer.get(), Phase.START);
        int beat = 0;
        for (Party sender : List.of(Party.FARMER, Party.COMPANY)) {
            double y = sender == Party.FARMER ? KEYS_Y : BOXES_Y;
            double receiver = Drawing.WIDTH - sender.x;
            List<String> words = list("want." + sender.name());
            Figures.message(drawing.beat(++beat), y, sender, words.getFirst());
            Drawing harm = drawing.beat(++beat);
            Figures.verdict(harm, receiver - 160, y, 56, false);
            harm.left().within(320).text(receiver - 116, y, Type.STRONG, words.getLast());
        }
        return slide(drawing, "want", transfer.get().choice());
    }

    private Slide opened(ObliviousTransfer run) {
        return slide(
                draw(run, Phase.OPENED),
                "opened",
                run.opened(run.choice()).tag(),
                run.choice(),
                run.opened(1 - run.choice()).tag());
    }

    private Drawing draw(ObliviousTransfer run, Phase phase) {
        Drawing drawing = Figures.sides();
        var chips = new LabelChips(
                Stream.concat(run.labels().stream(), run.keys().stream()).toList());
        drawing.text(x(Party.FARMER, 0), LABELS_Y - 46, Type.BODY, text("wants"));
        drawing.named("choice")
                .tile(
                        LabelChips.boundsAt(x(Party.FARMER, 0), LABELS_Y),
                        Ink.PAPER,
                        Ink.FARMER,
                        Type.FIGURE,
                        "" + run.choice());
        for (int bit = 0; bit < 2; bit++) {
            drawing.text(x(Party.COMPANY, bit), LABELS_Y - 46, Type.BODY, text("label", bit));
            chips.draw(
                    drawing.named("label " + bit),
                    x(Party.COMPANY, bit),
                    LABELS_Y,
                    run.labels().get(bit));
        }
        if (phase != Phase.START) {
            keys(drawing, chips, run);
        }
        for (int bit = 0; bit < 2 && phase.compareTo(Phase.LOCKED) >= 0; bit++) {
            drawing.in(Ink.COMPANY).arrow(x(Party.COMPANY, bit), KEYS_Y + 34, x(Party.COMPANY, bit), BOXES_Y - 34);
            chips.draw(
                    drawing.from(0, LABELS_Y - BOXES_Y), x(Party.COMPANY, bit), BOXES_Y, run.locked(bit), Symbol.LOCK);
            chips.draw(
                    drawing.beat(1).from(Party.APART, BOXES_Y - KEYS_Y),
                    x(Party.FARMER, bit),
                    KEYS_Y,
                    run.locked(bit),
                    Symbol.LOCK);
            drawing.beat(1).in(Ink.FARMER).arrow(x(Party.FARMER, bit), KEYS_Y + 34, x(Party.FARMER, bit), BOXES_Y - 34);
            if (phase == Phase.LOCKED) {
                Figures.unknown(drawing.beat(2), LabelChips.boundsAt(x(Party.FARMER, bit), BOXES_Y));
            } else {
                chips.draw(
                        drawing.beat(bit).named("opened " + bit).from(0, KEYS_Y - BOXES_Y),
                        x(Party.FARMER, bit),
                        BOXES_Y,
                        run.opened(bit));
                Figures.verdict(
                        drawing.beat(2),
                        x(Party.FARMER, bit),
                        BOXES_Y + 50,
                        32,
                        run.opened(bit).equals(run.labels().get(bit)));
            }
        }
        if (phase.compareTo(Phase.LOCKED) >= 0) {
            Figures.message(drawing.beat(1), BOXES_Y, Party.COMPANY, text("boxes"));
        }
        return drawing;
    }

    private void keys(Drawing drawing, LabelChips chips, ObliviousTransfer run) {
        Figures.message(
                drawing, LABELS_Y, Party.COMPANY, text("offer", run.offer().tag()));
        Figures.message(
                drawing.beat(1), KEYS_Y, Party.FARMER, text("reply", run.reply().tag()));
        drawing.beat(1).muted().text(Party.BOTH.x, KEYS_Y + 24, Type.SMALL, text("random"));
        Drawing keys = drawing.beat(2);
        keys.text(x(Party.FARMER, 1), LABELS_Y - 46, Type.BODY, text("own"));
        chips.draw(keys.named("key"), x(Party.FARMER, 1), LABELS_Y, run.key(), Symbol.KEY);
        for (int bit = 0; bit < 2; bit++) {
            keys.text(x(Party.COMPANY, bit), KEYS_Y - 46, Type.BODY, text("key", bit));
            chips.draw(
                    keys.named("key " + bit),
                    x(Party.COMPANY, bit),
                    KEYS_Y,
                    run.keys().get(bit),
                    Symbol.KEY);
        }
    }

    private static double x(Party party, int bit) {
        return party.x + (bit == 0 ? -105 : 105);
    }
}
