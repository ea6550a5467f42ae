package leafveil.classroom.lessons;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import leafveil.classroom.course.Dial;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Point;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Symbol;
import leafveil.classroom.drawing.Type;
import leafveil.classroom.primitives.GarblingDemo;
import leafveil.classroom.primitives.GarblingDemo.Port;
import leafveil.classroom.primitives.WireLabel;

/** One garbled AND gate beside its truth table, with its real labels. */
final class GateLesson extends Lesson {
    private static final List<Port> PORTS = List.of(Port.COMPANY, Port.FARMER, Port.OUTPUT);
    private static final List<Point> PINS = List.of(new Point(100, 140), new Point(100, 270), new Point(480, 205));
    private static final int SHOWN_ROW = 2;

    /** How far the gate has got. */
    private enum Phase {
        PLAIN,
        LABELLED,
        SENT,
        INPUTS,
        EVALUATED
    }

    private final Lazy<List<GarblingDemo.Run>> rows = Lazy.of(() -> new GarblingDemo().and());

    GateLesson() {
        super("gate");
    }

    @Override
    protected void write(Script script) {
        script.show("plain", () -> slide(draw(Phase.PLAIN, SHOWN_ROW), "plain"));
        script.show("labels", this::labels);
        script.show(
                "table",
                () -> slide(
                        draw(Phase.SENT, SHOWN_ROW),
                        "table",
                        rows.get().getFirst().rows().size()));
        script.predict(() -> slide(draw(Phase.INPUTS, SHOWN_ROW), "ask"), () -> evaluated(SHOWN_ROW, "outcome"));
        script.explore("row", 3, row -> evaluated(row, "row").with(Dial.of(text("inputs"), list("rows"), row)));
        script.check(() -> evaluated(SHOWN_ROW, "outcome"));
    }

    private Slide labels() throws IOException {
        GarblingDemo.Wire a = wire(0, 0);
        return slide(
                draw(Phase.LABELLED, SHOWN_ROW),
                "labels",
                a.zero().tag(),
                a.one().tag());
    }

    private Slide evaluated(int row, String caption) throws IOException {
        return slide(
                draw(Phase.EVALUATED, row),
                caption,
                wire(row, 0).held().tag(),
                wire(row, 1).held().tag(),
                wire(row, 2).held().tag(),
                rows.get().get(row).output());
    }

    private Drawing draw(Phase phase, int row) throws IOException {
        var drawing = new Drawing();
        Party.FARMER.panel(drawing, new Rect(2, 2, 576, 476));
        Party.COMPANY.panel(drawing, new Rect(622, 2, 576, 476));
        List<WireLabel> labels = new ArrayList<>();
        for (int port = 0; port < PORTS.size(); port++) {
            labels.addAll(List.of(wire(0, port).zero(), wire(0, port).one()));
        }
        var chips = new LabelChips(labels);
        gate(drawing);
        table(drawing, chips, phase);
        if (phase.compareTo(Phase.SENT) >= 0) {
            drawing.text(290, 372, Type.BODY, text("garbled"));
            for (int i = 0; i < 2; i++) {
                chips.draw(
                        drawing.from(620, -150),
                        205 + 170 * i,
                        425,
                        rows.get().get(row).rows().get(i),
                        Symbol.TABLE);
            }
        }
        for (int port = 0; port < PORTS.size(); port++) {
            Point pin = PINS.get(port);
            boolean isOutput = PORTS.get(port) == Port.OUTPUT;
            if (phase == Phase.PLAIN) {
                bit(drawing, pin, wire(row, port).value());
            } else if (phase.compareTo(isOutput ? Phase.EVALUATED : Phase.INPUTS) < 0) {
                Figures.unknown(drawing, LabelChips.boundsAt(pin.x(), pin.y()));
            } else {
                Point cell = isOutput ? new Point(290, pin.y()) : cell(row, port);
                chips.draw(
                        drawing.beat(1).named("held " + port).from(cell.x() - pin.x(), cell.y() - pin.y()),
                        pin.x(),
                        pin.y(),
                        wire(row, port).held());
            }
        }
        if (phase == Phase.PLAIN || phase == Phase.EVALUATED) {
            drawing.beat(2).box(Rect.around(910, cell(row, 0).y(), 556, 74), Ink.NONE, Ink.TEXT);
        }
        return drawing;
    }

    private void gate(Drawing drawing) {
        for (int port = 0; port < PORTS.size(); port++) {
            Point pin = PINS.get(port);
            drawing.text(pin.x(), pin.y() - 46, Type.BODY, list("ports").get(port));
            drawing.line(3, List.of(pin, new Point(pin.x() < 290 ? 220 : 350, pin.y())));
        }
        List<Point> outline = new ArrayList<>(List.of(new Point(215, 295), new Point(215, 115)));
        for (int degrees = -90; degrees <= 90; degrees += 5) {
            double angle = Math.toRadians(degrees);
            outline.add(new Point(280 + 90 * Math.cos(angle), 205 + 90 * Math.sin(angle)));
        }
        drawing.area(outline, Ink.PAPER, Ink.TEXT);
        drawing.text(288, 205, Type.TITLE, "AND");
    }

    private void table(Drawing drawing, LabelChips chips, Phase phase) throws IOException {
        for (int port = 0; port < PORTS.size(); port++) {
            drawing.text(cell(0, port).x() + 8, 92, Type.BODY, list("ports").get(port));
            for (int row = 0; row < rows.get().size(); row++) {
                Point cell = cell(row, port);
                GarblingDemo.Wire wire = wire(row, port);
                if (phase == Phase.PLAIN) {
                    bit(drawing, new Point(cell.x() + 8, cell.y()), wire.value());
                } else {
                    drawing.named("bit " + row + port).text(cell.x() - 78, cell.y(), Type.STRONG, "" + wire.value());
                    chips.draw(drawing.beat(port).named("cell " + row + port), cell.x() + 8, cell.y(), wire.held());
                }
            }
        }
    }

    private static void bit(Drawing drawing, Point at, int value) {
        drawing.tile(LabelChips.boundsAt(at.x(), at.y()), Ink.PAPER, Ink.MUTED, Type.TITLE, "" + value);
    }

    private static Point cell(int row, int port) {
        return new Point(730 + 182 * port, 155 + 88 * row);
    }

    private GarblingDemo.Wire wire(int row, int port) throws IOException {
        return rows.get().get(row).wires(PORTS.get(port)).getFirst();
    }
}
