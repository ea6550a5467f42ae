package leafveil.cli;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.TreeMap;
import leafveil.common.evaluation.Tally;
import leafveil.models.zoo.Zoo;
import org.apache.commons.io.function.Uncheck;

/** What {@code models/zoo/measure} recorded of a shipped model. */
record Measurements(String model, List<JsonObject> lines) {
    static Measurements of(String model) {
        return new Measurements(
                model,
                Uncheck.get(() -> Zoo.measurements(model)).stream()
                        .map(line -> JsonParser.parseString(line).getAsJsonObject())
                        .toList());
    }

    /** The lines of one folder with its options, a line for each scene. */
    List<JsonObject> on(String what) {
        return lines.stream()
                .filter(line -> line.get("on").getAsString().equals(what))
                .toList();
    }

    Optional<Tally> total(String what) {
        return on(what).stream().findFirst().map(Measurements::total);
    }

    /** By scene. */
    SequencedMap<String, Tally> scenes(String what) {
        SequencedMap<String, Tally> scenes = new LinkedHashMap<>();
        on(what).forEach(line -> scenes.put(line.get("scene").getAsString(), total(line)));
        return scenes;
    }

    static SortedMap<String, Tally> byCrop(JsonObject line) {
        SortedMap<String, Tally> crops = new TreeMap<>();
        line.getAsJsonObject("crops")
                .asMap()
                .forEach((crop, tally) -> crops.put(crop, new Gson().fromJson(tally, Tally.class)));
        return crops;
    }

    private static Tally total(JsonObject line) {
        return byCrop(line).values().stream().reduce(Tally.NONE, Tally::plus);
    }

    static String testSetOf(String crop) {
        return "leaves/" + crop + "/test";
    }
}
