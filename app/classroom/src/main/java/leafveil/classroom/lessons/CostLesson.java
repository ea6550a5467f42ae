package leafveil.classroom.lessons;

import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import leafveil.classroom.costs.ModelCost;
import leafveil.classroom.course.Dial;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Bars;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Type;
import leafveil.common.wording.Formats;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.cost.Measurement;
import leafveil.protocol.delphi.circuits.Backend;

/** The zoo's models, split into what their weights and their ReLUs cost. */
final class CostLesson extends Lesson {
    static final List<String> MODELS = Stream.of("sphynx", "seesaw", "vgg", "resnet", "vgg-large", "resnet-large")
            .map(name -> Zoo.TOMATO + "-" + name)
            .toList();

    private record Link(int megabits, int millis) {}

    private static final List<Link> LINKS = List.of(new Link(5, 60), new Link(100, 20), new Link(1000, 1));

    private final List<String> models;

    /** One for each model, so that leaving the lesson loses little. */
    private final Map<Backend, List<Lazy<ModelCost>>> runs = new EnumMap<>(Backend.class);

    CostLesson(List<String> models) {
        super("cost");
        this.models = models;
        for (Backend backend : Backend.values()) {
            runs.put(
                    backend,
                    models.stream()
                            .map(name -> Lazy.of(() -> ModelCost.of(Zoo.load(name), backend)))
                            .toList());
        }
    }

    @Override
    protected void write(Script script) {
        script.predict(this::ask, this::traffic);
        script.explore("garbled", 0, link -> times(Backend.GC, link));
        script.explore("shared", 0, link -> times(Backend.OT, link));
        script.check(this::traffic);
    }

    private Slide ask() throws IOException {
        List<Bars.Row> rows = new ArrayList<>();
        for (String model : models) {
            rows.add(new Bars.Row(nameOf(model, Zoo.load(model).plan().relus()), 0, Ink.MUTED, "?"));
        }
        return slide(chart(rows, text("bytes")), "ask", models.size());
    }

    private Slide traffic() throws IOException {
        return compared(Backend.GC, Measurement::bytes, bytes -> Formats.size((long) bytes), text("bytes"), "traffic");
    }

    private Slide times(Backend backend, int index) throws IOException {
        Link link = LINKS.get(index);
        return compared(
                        backend,
                        spent -> ModelCost.secondsOn(spent, link.megabits, link.millis),
                        Formats::duration,
                        text("seconds"),
                        backend.name())
                .with(Dial.of(
                        text("link"),
                        LINKS.stream()
                                .map(each -> text("link.name", each.megabits, each.millis))
                                .toList(),
                        index));
    }

    private Slide compared(
            Backend backend,
            ToDoubleFunction<Measurement> measure,
            DoubleFunction<String> figure,
            String title,
            String caption)
            throws IOException {
        List<Bars.Row> rows = new ArrayList<>();
        var shares = new DoubleSummaryStatistics();
        for (Lazy<ModelCost> run : Objects.requireNonNull(runs.get(backend))) {
            ModelCost cost = run.get();
            double linear = measure.applyAsDouble(cost.linear());
            double circuits = measure.applyAsDouble(cost.circuits());
            shares.accept(circuits / (linear + circuits));
            rows.add(new Bars.Row(
                    nameOf(cost.model(), cost.relus()),
                    List.of(new Bars.Part(linear, Ink.WEIGHTS), new Bars.Part(circuits, Ink.CIRCUITS)),
                    figure.apply(linear + circuits)));
        }
        return slide(chart(rows, title), caption, shares.getMin(), shares.getMax());
    }

    private Drawing chart(List<Bars.Row> rows, String title) {
        var drawing = new Drawing();
        drawing.left().text(380, 20, Type.STRONG, title);
        Bars.draw(drawing, new Rect(380, 44, 815, 390), rows);
        Bars.legend(drawing, 380, 460, Ink.WEIGHTS, text("linear"));
        Bars.legend(drawing, 740, 460, Ink.CIRCUITS, text("circuits"));
        return drawing;
    }

    private String nameOf(String model, int relus) {
        return text("model", model.substring(Zoo.TOMATO.length() + 1), relus);
    }
}
