package leafveil.records.export;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.CostComponent;
import leafveil.protocol.api.cost.LayerCost;
import leafveil.protocol.api.cost.Measurement;
import leafveil.records.history.PlantDetails;
import leafveil.records.history.PlantRecord;
import leafveil.sdk.diagnosis.PlantVerdict;

/** The tables that can be exported. */
public final class Tables {
    private Tables() {}

    /** A row for each leaf, with its plant's details and verdict. */
    public static void history(List<PlantRecord> plants, Locale region, Path file) throws IOException {
        List<String> header = List.of(
                "date",
                "field",
                "plant",
                "crop",
                "plant status",
                "plant label",
                "leaves",
                "note",
                "photo",
                "status",
                "label",
                "confidence",
                "discoloured (estimate)",
                "model");
        Spreadsheet.write(
                file, region, Stream.concat(Stream.of(header), plants.stream().flatMap(Tables::rowsOf)));
    }

    /** A row for each part of each layer, and one for the connection's set-up. */
    public static void cost(Cost cost, Locale region, Path file) throws IOException {
        List<List<?>> rows = new ArrayList<>();
        rows.add(List.of(
                "layer",
                "output",
                "layer's ReLUs",
                "phase",
                "technique",
                "milliseconds",
                "bytes sent",
                "bytes received",
                "round trips"));
        for (LayerCost layer : cost.layers()) {
            for (CostComponent part : cost.parts()) {
                rows.add(rowOf(
                        List.of(layer.name(), layer.shape(), layer.relus(), part.phase(), part.technique()),
                        layer.of(part)));
            }
        }
        rows.add(rowOf(List.of("connection", "", 0, "set-up", ""), cost.setUp()));
        Spreadsheet.write(file, region, rows.stream());
    }

    private static List<?> rowOf(List<?> start, Measurement spent) {
        return Stream.concat(
                        start.stream(),
                        Stream.of(spent.seconds() * 1e3, spent.sent(), spent.received(), spent.rounds()))
                .toList();
    }

    private static Stream<List<?>> rowsOf(PlantRecord plant) {
        PlantDetails details = plant.details();
        PlantVerdict verdict = plant.verdict();
        return plant.leaves().stream()
                .map(leaf -> List.of(
                        details.date(),
                        details.field(),
                        details.plant(),
                        plant.crop(),
                        verdict.status(),
                        Optional.ofNullable(verdict.label()),
                        plant.leaves().size(),
                        details.note(),
                        leaf.name(),
                        leaf.status(),
                        leaf.label(),
                        Optional.ofNullable(leaf.confidence()),
                        Optional.ofNullable(leaf.discoloured()),
                        leaf.model()));
    }
}
