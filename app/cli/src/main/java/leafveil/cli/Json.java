package leafveil.cli;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import leafveil.client.Diagnosis;
import leafveil.client.PlantVerdict;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.LayerCost;
import leafveil.inference.cost.Part;
import leafveil.inference.cost.Spent;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Taxonomy;
import leafveil.server.company.Accounts;

/** The objects that {@code --json} prints. Their fields are in {@code docs/command-line.md}. */
final class Json {
    private Json() {}

    static JsonObject diagnosis(Path file, Diagnosis diagnosis) {
        var json = new JsonObject();
        json.addProperty("file", file.toString());
        json.addProperty("status", diagnosis.status().toString());
        json.addProperty("message", diagnosis.message());
        Identity model = diagnosis.model();
        json.addProperty("model", model == null ? null : model.name());
        json.addProperty("notice", diagnosis.notice().isEmpty() ? null : diagnosis.notice());
        json.addProperty("crop", diagnosis.crop());
        json.addProperty("label", diagnosis.label());
        var scores = new JsonObject();
        diagnosis.scores().forEach(score -> scores.addProperty(score.label(), score.probability()));
        json.add("scores", scores);
        json.add("shortlist", tree(diagnosis.shortlist()));
        json.addProperty("discolouredEstimate", diagnosis.discoloured());
        json.add("heatMap", new Gson().toJsonTree(diagnosis.heatMap()));
        Cost cost = diagnosis.cost();
        json.add("cost", cost == null ? null : cost(cost));
        return json;
    }

    static JsonObject plant(PlantVerdict verdict) {
        var json = new JsonObject();
        json.addProperty("leaves", verdict.leaves());
        json.addProperty("status", verdict.status().toString());
        json.addProperty("message", verdict.message());
        json.addProperty("crop", verdict.crop());
        json.addProperty("label", verdict.label());
        return json;
    }

    static JsonElement tree(List<?> values) {
        return new Gson().toJsonTree(values);
    }

    static JsonObject bench(String model, int runs, Cost cost, double largestError) {
        var json = new JsonObject();
        json.addProperty("model", model);
        json.addProperty("backend", cost.backend().toString());
        json.addProperty("runs", runs);
        json.addProperty("largestError", largestError);
        json.add("cost", cost(cost));
        return json;
    }

    static JsonObject model(Profile plan) {
        var json = new JsonObject();
        json.addProperty("name", plan.identity().name());
        json.addProperty("crop", plan.identity().crop());
        json.addProperty("family", plan.identity().family());
        json.addProperty("relus", plan.relus());
        json.addProperty("exact", plan.isExact());
        var taxonomy = new Taxonomy(plan.identity());
        json.add("classes", tree(plan.identity().classes()));
        var crops = new JsonObject();
        taxonomy.crops()
                .forEach(crop -> crops.add(crop, tree(taxonomy.narrowedTo(crop).classes())));
        json.add("crops", crops);
        json.addProperty("extractor", plan.identity().inputForm());
        return json;
    }

    static JsonObject account(Accounts.Standing account) {
        var json = new JsonObject();
        json.addProperty("name", account.name());
        json.addProperty("created", account.created().toString());
        json.addProperty("revoked", account.revoked());
        json.addProperty("perMinute", account.limits().perMinute());
        json.addProperty("perDay", account.limits().perDay());
        json.addProperty("usedToday", account.usedToday());
        return json;
    }

    static JsonObject use(Accounts.Use use) {
        var json = new JsonObject();
        json.addProperty("time", use.time().toString());
        json.addProperty("account", use.account());
        json.addProperty("model", use.model());
        json.addProperty("crop", use.crop().isEmpty() ? null : use.crop());
        json.addProperty("kind", use.kind());
        return json;
    }

    private static JsonObject cost(Cost cost) {
        var json = new JsonObject();
        json.addProperty(
                "backend", cost.layers().isEmpty() ? null : cost.backend().toString());
        json.addProperty("relus", cost.relus());
        json.addProperty("prepared", cost.prepared());
        json.add("setup", spent(cost.setUp()));
        json.add("offline", spent(cost.offline()));
        json.add("online", spent(cost.online()));
        var layers = new JsonArray();
        cost.layers().forEach(layer -> layers.add(layer(layer, cost.parts())));
        json.add("layers", layers);
        return json;
    }

    private static JsonObject layer(LayerCost layer, List<Part> parts) {
        var json = new JsonObject();
        json.addProperty("name", layer.name());
        json.addProperty("shape", layer.shape().toString());
        json.addProperty("relus", layer.relus());
        json.add("offline", new JsonObject());
        json.add("online", new JsonObject());
        for (Part part : parts) {
            json.getAsJsonObject(part.phase()).add(part.technique().toLowerCase(Locale.ROOT), spent(layer.of(part)));
        }
        return json;
    }

    private static JsonObject spent(Spent spent) {
        var json = new JsonObject();
        json.addProperty("seconds", Math.rint(spent.seconds() * 1e6) / 1e6);
        json.addProperty("bytes", spent.bytes());
        json.addProperty("sent", spent.sent());
        json.addProperty("received", spent.received());
        json.addProperty("rounds", spent.rounds());
        return json;
    }
}
