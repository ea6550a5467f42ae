package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.segments;
import static leafveil.desktop.kit.Widgets.spacer;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.ToDoubleFunction;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import leafveil.classroom.costs.ModelCost;
import leafveil.protocol.api.cost.Measurement;
import leafveil.protocol.delphi.circuits.Backend;

/** The zoo's models on a link, split into what their weights and their ReLUs cost. */
final class CostLesson extends Lesson {
    private record Link(int megabits, int millis) {}

    private static final List<Link> LINKS = List.of(new Link(5, 60), new Link(100, 20), new Link(1000, 1));

    private final ObjectProperty<Backend> backend = new SimpleObjectProperty<>(Backend.GC);
    private final Map<Backend, List<ModelCost>> measured = new EnumMap<>(Backend.class);

    CostLesson(LessonContext context) {
        super(context);
        controls.getChildren()
                .addAll(
                        stepsNamed(LINKS.stream()
                                .map(link -> text("class.cost.link", link.megabits, link.millis))
                                .toList()),
                        spacer(),
                        segments("backend", List.of(Backend.values()), backend));
        step.subscribe(this::showCosts);
        backend.subscribe(now -> {
            showCosts();
            if (!measured.containsKey(now)) {
                run(() -> ModelCost.ofTheZoo(now), costs -> {
                    measured.put(now, costs);
                    showCosts();
                });
            }
        });
    }

    private void showCosts() {
        List<ModelCost> costs = measured.get(backend.get());
        if (costs == null) {
            show(muted(text("class.running")), "");
            return;
        }
        Link link = LINKS.get(step.get());
        ToDoubleFunction<Measurement> seconds = spent -> ModelCost.secondsOn(spent, link.megabits, link.millis);
        SequencedMap<String, List<? extends Number>> series = new LinkedHashMap<>();
        series.put(
                text("class.cost.linear"),
                costs.stream().map(cost -> seconds.applyAsDouble(cost.linear())).toList());
        series.put(
                text("class.cost.circuits"),
                costs.stream()
                        .map(cost -> seconds.applyAsDouble(cost.circuits()))
                        .toList());
        DoubleSummaryStatistics shares = costs.stream()
                .mapToDouble(cost -> seconds.applyAsDouble(cost.circuits())
                        / seconds.applyAsDouble(cost.circuits().plus(cost.linear())))
                .summaryStatistics();
        show(
                Charts.bars(
                        costs.stream()
                                .map(cost ->
                                        text("class.cost.model", cost.model().split("-", 2)[1], cost.relus()))
                                .toList(),
                        text("class.cost.seconds"),
                        series),
                text("class.cost.moral." + backend.get().name(), shares.getMin(), shares.getMax()));
    }
}
