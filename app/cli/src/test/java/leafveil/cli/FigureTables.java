package leafveil.cli;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import leafveil.common.evaluation.Tally;
import leafveil.common.wording.Formats;
import leafveil.models.zoo.Zoo;

/** The docs' tables of figures, as rows of cells, from the recorded measurements. */
final class FigureTables {
    private static final List<String> CROPS = List.of("tomato", "potato", "pepper");
    private static final List<String> SCENES = List.of("dark", "warm", "off-centre", "cardboard");
    private static final String ACCURACY = "Photos | Right | 95% interval | Diagnosed | Diagnosed wrongly";

    private final Measurements field = Measurements.of(Zoo.FIELD);
    private final List<Measurements> laboratory = Zoo.ALL.stream()
            .filter(name -> !name.equals(Zoo.FIELD))
            .map(Measurements::of)
            .toList();

    /** In Markdown. */
    String render(String name) {
        List<String> rows = new ArrayList<>(
                switch (name) {
                    case "field-crops" -> fieldCrops();
                    case "field-sets" -> fieldSets();
                    case "field-scenes" -> fieldScenes();
                    case "laboratory" -> laboratory();
                    case "laboratory-scenes" -> laboratoryScenes();
                    case "foreign" -> foreign();
                    case "costs" -> costs();
                    default -> throw new IllegalArgumentException("no table is called " + name);
                });
        rows.add(1, rows.getFirst().replaceAll("[^|]+", " --- ").strip());
        return rows.stream().map(row -> "| " + row + " |\n").collect(Collectors.joining());
    }

    private List<String> fieldCrops() {
        List<String> rows = new ArrayList<>(List.of(row("Crop", ACCURACY)));
        Measurements.byCrop(field.on("scouting").getFirst())
                .forEach((crop, tally) -> rows.add(row(crop, accuracy(tally))));
        rows.add(row("**all**", accuracy(field.total("scouting").orElseThrow())));
        return rows;
    }

    private List<String> fieldSets() {
        Stream<String> sets = Stream.concat(
                Stream.of("tomato", "coffee").map(crop -> "scouting/%s/test --crop %s".formatted(crop, crop)),
                CROPS.stream().map(Measurements::testSetOf));
        return table(
                row("Test set", ACCURACY),
                Stream.concat(
                        Stream.of(row(
                                code("scouting --scene props"),
                                accuracy(field.scenes("scouting").get("props")))),
                        sets.map(set -> row(code(set), accuracy(field.total(set).orElseThrow())))));
    }

    private List<String> fieldScenes() {
        return table(
                row("Scene", String.join(" | ", CROPS)),
                field.scenes(Measurements.testSetOf(Zoo.TOMATO)).keySet().stream()
                        .skip(1)
                        .map(scene -> row(code(scene), cells(CROPS, crop -> inScene(field, crop, scene)))));
    }

    private List<String> laboratory() {
        return table(
                row("Model", ACCURACY),
                laboratory.stream()
                        .map(each -> row(
                                code(each.model()),
                                accuracy(each.total(Measurements.testSetOf(Zoo.cropOf(each.model())))
                                        .orElseThrow()))));
    }

    private List<String> laboratoryScenes() {
        return table(
                row("Model", cells(SCENES, FigureTables::code)),
                fullyMeasured()
                        .map(each -> row(
                                code(each.model()),
                                cells(SCENES, scene -> inScene(each, Zoo.cropOf(each.model()), scene)))));
    }

    private List<String> foreign() {
        List<String> sets = Stream.concat(
                        Stream.of("not-leaves", "other-plants"), CROPS.stream().map(Measurements::testSetOf))
                .map(set -> set + " --other")
                .collect(Collectors.toCollection(ArrayList::new));
        sets.add("field/tomato");
        return table(
                "Model | Animals and things | Other plants | Tomato | Potato | Pepper | Tomato on the plant",
                Stream.concat(Stream.of(field), fullyMeasured())
                        .map(each -> row(
                                code(each.model()),
                                cells(
                                        sets,
                                        set -> each.total(set)
                                                .map(tally -> tally.diagnosedWrongly() + " of "
                                                        + Formats.count(tally.photos()))
                                                .orElse("")))));
    }

    private List<String> costs() {
        return table(
                "Model | Activations | `gc`: in all | Online | Traffic | Round trips online | `ot`: in all | Online | Traffic | Round trips online",
                Stream.concat(Stream.of(field), laboratory.stream())
                        .filter(each -> !each.on("bench ot").isEmpty())
                        .map(each -> row(
                                code(each.model()),
                                Formats.count(cost(each, "gc").get("relus").getAsInt()),
                                spent(cost(each, "gc")),
                                spent(cost(each, "ot")))));
    }

    private Stream<Measurements> fullyMeasured() {
        return laboratory.stream()
                .filter(each -> each.total("not-leaves --other").isPresent());
    }

    private static JsonObject cost(Measurements model, String backend) {
        return model.on("bench " + backend).getFirst().getAsJsonObject("cost");
    }

    private static String spent(JsonObject cost) {
        ToDoubleFunction<String> online =
                key -> cost.getAsJsonObject("online").get(key).getAsDouble();
        ToDoubleFunction<String> all = key -> online.applyAsDouble(key)
                + cost.getAsJsonObject("offline").get(key).getAsDouble();
        return String.format(
                Locale.ROOT,
                "%.0f ms | %.0f ms | %.1f MB | %.0f",
                1e3 * all.applyAsDouble("seconds"),
                1e3 * online.applyAsDouble("seconds"),
                all.applyAsDouble("bytes") / 1e6,
                online.applyAsDouble("rounds"));
    }

    private static String accuracy(Tally tally) {
        return row(
                Formats.count(tally.photos()),
                share(tally.right(), tally),
                tally.interval(),
                share(tally.diagnosed(), tally),
                share(tally.diagnosedWrongly(), tally));
    }

    private static String inScene(Measurements model, String crop, String scene) {
        Tally tally = model.scenes(Measurements.testSetOf(crop)).get(scene);
        return share(tally.right(), tally) + " (" + share(tally.diagnosedWrongly(), tally) + ")";
    }

    private static String share(int photos, Tally tally) {
        return String.format(Locale.ROOT, "%.1f%%", 100.0 * photos / tally.photos());
    }

    private static String code(String text) {
        return "`" + text + "`";
    }

    private static String cells(List<String> columns, UnaryOperator<String> cell) {
        return columns.stream().map(cell).collect(Collectors.joining(" | "));
    }

    private static String row(String... cells) {
        return String.join(" | ", cells);
    }

    private static List<String> table(String header, Stream<String> rows) {
        return Stream.concat(Stream.of(header), rows).toList();
    }
}
