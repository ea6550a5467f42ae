package leafveil.desktop.accuracy;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import leafveil.common.evaluation.Tally;
import leafveil.models.spec.Taxonomy;
import leafveil.models.zoo.Zoo;

/** What was measured of a shipped model: {@code leafveil eval} on its test photos, and {@code leafveil bench}. */
public record ModelCard(String name, Scorecard test, int relus, double onlineSeconds, double totalSeconds) {
    static List<ModelCard> shipped() throws IOException {
        List<ModelCard> cards = new ArrayList<>();
        for (String name : Zoo.ALL) {
            List<String> lines = Zoo.measurements(name);
            cards.add(of(
                    JsonParser.parseString(lines.get(0)).getAsJsonObject(),
                    JsonParser.parseString(lines.get(1)).getAsJsonObject().getAsJsonObject("cost")));
        }
        return cards;
    }

    String crop() {
        return isField() ? Taxonomy.ANY_CROP : Zoo.cropOf(name);
    }

    boolean isField() {
        return name.equals(Zoo.FIELD);
    }

    private static ModelCard of(JsonObject json, JsonObject cost) {
        Map<String, List<Integer>> confusion = new HashMap<>();
        json.getAsJsonObject("confusion")
                .asMap()
                .forEach((truth, guesses) -> confusion.put(
                        truth,
                        guesses.getAsJsonArray().asList().stream()
                                .map(JsonElement::getAsInt)
                                .toList()));
        Map<String, Tally> byCrop = new TreeMap<>();
        json.getAsJsonObject("crops")
                .asMap()
                .forEach((crop, tally) -> byCrop.put(crop, new Gson().fromJson(tally, Tally.class)));
        var test = new Scorecard(
                json.getAsJsonArray("classes").asList().stream()
                        .map(JsonElement::getAsString)
                        .toList(),
                confusion,
                json.get("photos").getAsInt(),
                json.get("right").getAsInt(),
                json.getAsJsonObject("statuses").get("diagnosed").getAsInt(),
                json.get("diagnosedWrongly").getAsInt(),
                byCrop);

        double online = cost.getAsJsonObject("online").get("seconds").getAsDouble();
        return new ModelCard(
                json.get("model").getAsString(),
                test,
                cost.get("relus").getAsInt(),
                online,
                online + cost.getAsJsonObject("offline").get("seconds").getAsDouble());
    }
}
