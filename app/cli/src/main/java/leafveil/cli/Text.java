package leafveil.cli;

import static leafveil.client.Wording.count;
import static leafveil.client.Wording.duration;
import static leafveil.client.Wording.percent;
import static leafveil.client.Wording.size;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import leafveil.client.Diagnosis;
import leafveil.client.Diagnosis.Status;
import leafveil.client.PlantVerdict;
import leafveil.client.Score;
import leafveil.client.Wording;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.LayerCost;
import leafveil.inference.cost.Part;
import leafveil.inference.cost.Scheme;
import leafveil.inference.cost.Spent;
import leafveil.models.plan.Identity;

/** Results for people to read. Every text ends its last line. */
final class Text {
    private static final int BAR_WIDTH = 30;
    private static final int MOST_NAMED = 20;
    private static final String ROW_START = "%-10s%10s%9s";

    private Text() {}

    static String headline(String name, Diagnosis diagnosis) {
        Identity model = diagnosis.model();
        String by = model == null
                ? ""
                : " [" + model.name() + (Identity.OTHER.equals(diagnosis.label()) ? "" : ", " + model.crop()) + "]";
        if (diagnosis.status() != Status.DIAGNOSED) {
            return "%s: %s: %s%s%n".formatted(name, diagnosis.status(), diagnosis.message(), by);
        }
        Double discoloured = diagnosis.discoloured();
        return "%s: %s%s%s%n"
                .formatted(
                        name,
                        diagnosis.scores().isEmpty()
                                ? diagnosis.label()
                                : diagnosis.scores().getFirst(),
                        discoloured == null ? "" : ", an estimated " + Math.round(100 * discoloured) + "% discoloured",
                        by);
    }

    static String passedOver(List<Path> files) {
        int more = files.size() - MOST_NAMED;
        return files.isEmpty()
                ? ""
                : "Passed over %s, as not a photo that Leafveil reads:%n%s%s"
                        .formatted(
                                files.size() == 1 ? "1 file" : count(files.size()) + " files",
                                listed(files.stream().limit(MOST_NAMED).toList()),
                                more > 0 ? "  and %s more%n".formatted(count(more)) : "");
    }

    static String undone(Collection<Path> photos) {
        return "Not diagnosed (%s):%n%s".formatted(count(photos.size()), listed(photos));
    }

    private static String listed(Collection<Path> files) {
        return files.stream()
                .map(file -> "  %s%n".formatted(Wording.oneLine(file.toString())))
                .collect(Collectors.joining());
    }

    static String notice(String notice) {
        return notice.isEmpty() ? "" : "Note: %s.%n".formatted(notice);
    }

    /** How to tell the likeliest ailments apart, where the model has notes. */
    static String shortlist(Diagnosis diagnosis) {
        String lines = diagnosis.shortlist().stream()
                .filter(each -> !each.signs().isEmpty())
                .map(each -> "  %s %s (%s): %s%n"
                        .formatted(each.crop(), each.label(), percent(each.probability()), each.signs()))
                .collect(Collectors.joining());
        return lines.isEmpty() ? "" : "%nHow to tell them apart:%n%s".formatted(lines);
    }

    /** What the model's owner says of a class, if anything. */
    static String note(Diagnosis diagnosis) {
        return diagnosis.note().isEmpty() ? "" : "%nAbout %s: %s%n".formatted(diagnosis.label(), diagnosis.note());
    }

    static String plant(PlantVerdict verdict) {
        Object headline = verdict.status() == Status.DIAGNOSED ? verdict.label() : verdict.status();
        return "The plant: %s (%s)%n".formatted(headline, verdict.message());
    }

    static String inFull(String name, Diagnosis diagnosis) {
        var text = new StringBuilder(headline(name, diagnosis));
        Cost cost = diagnosis.cost();
        if (cost == null) {
            return text.toString();
        }
        text.append(System.lineSeparator());
        for (Score score : diagnosis.scores()) {
            String bar = "#".repeat((int) Math.round(BAR_WIDTH * score.probability()));
            text.append("  %-28s%7s  %s"
                    .formatted(score.label(), percent(score.probability()), bar)
                    .stripTrailing());
            text.append(System.lineSeparator());
        }
        text.append(System.lineSeparator());
        boolean clear = cost.layers().isEmpty();
        return text
                + (clear ? "In the clear: %s%n".formatted(duration(cost.online().seconds())) : cost(cost));
    }

    static String cost(Cost cost) {
        Spent total = cost.total();
        String perRelu = cost.relus() == 0 ? "" : ", " + count(total.bytes() / cost.relus()) + " B for each ReLU";
        return table("Time", cost, spent -> duration(spent.seconds()))
                + table("Traffic", cost, spent -> size(spent.bytes()))
                + phase("Offline", cost.offline(), cost.prepared() ? ", done ahead" : "")
                + phase("Online", cost.online(), ", " + cost.online().rounds() + " round trips")
                + phase("In all", total, perRelu)
                + phase("Set-up", cost.setUp(), ", once for each connection")
                + legend(cost.backend());
    }

    private static String legend(Scheme backend) {
        String delphi = "%nThe %s back end: HE homomorphic encryption, OT oblivious transfer,%nSS secret sharing, %s%n";
        return switch (backend) {
            case GC -> delphi.formatted(backend, "GC garbled circuits");
            case OT -> delphi.formatted(backend, "GMW circuits on shares");
            case CKKS ->
                "%nUnder CKKS alone: HE homomorphic encryption, and refreshing masked values.%nThe scores are approximate, and there is no heat map.%n"
                        .formatted();
        };
    }

    private static String phase(String name, Spent spent, String remark) {
        return "%-8s%9s%10s%s%n".formatted(name, duration(spent.seconds()), size(spent.bytes()), remark);
    }

    private static String table(String title, Cost cost, Function<Spent, String> figure) {
        var text = new StringBuilder(row(cost, ROW_START.formatted("", "", ""), Part::phase));
        text.append(row(cost, ROW_START.formatted(title, "output", "ReLUs"), Part::technique));
        for (LayerCost layer : cost.layers()) {
            String start = ROW_START.formatted(layer.name(), layer.shape(), count(layer.relus()));
            text.append(row(cost, start, part -> layer.of(part).bytes() == 0 ? "-" : figure.apply(layer.of(part))));
        }
        text.append(
                row(cost, ROW_START.formatted("all", "", count(cost.relus())), part -> figure.apply(cost.of(part))));
        return text + System.lineSeparator();
    }

    private static String row(Cost cost, String start, Function<Part, String> cell) {
        var row = new StringBuilder(start);
        for (Part part : cost.parts()) {
            row.append("%10s".formatted(cell.apply(part)));
        }
        return row + System.lineSeparator();
    }
}
