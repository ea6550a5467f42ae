package leafveil.models.spec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model's probabilities, read as one crop's labels. Calibration and the client must read them alike. */
public final class Posterior {
    /** A label or a class, with its probability. */
    public record Ranked<T>(T value, double probability) {}

    private final Taxonomy taxonomy;
    private final double[] probabilities;
    private final String crop;

    /** {@code namedCrop} is the user's choice, or none of the model's crops to take the likeliest. */
    public Posterior(Taxonomy taxonomy, double[] probabilities, String namedCrop) {
        this.taxonomy = taxonomy;
        this.probabilities = probabilities.clone();
        crop = taxonomy.crops().contains(namedCrop)
                ? namedCrop
                : named().stream()
                        .map(best -> best.value.crop())
                        .findFirst()
                        .orElse(taxonomy.crops().getFirst());
    }

    public String crop() {
        return crop;
    }

    public Ranked<String> likeliestCrop() {
        return sorted(taxonomy.crops().stream()
                        .map(each -> new Ranked<>(each, of(taxon -> taxon.crop().equals(each)))))
                .getFirst();
    }

    /** The probability of some classes together. */
    public double of(Predicate<Taxonomy.Taxon> some) {
        return IntStream.range(0, probabilities.length)
                .filter(i -> some.test(taxonomy.taxa().get(i)))
                .mapToDouble(i -> probabilities[i])
                .sum();
    }

    /**
     * The crop's labels, and {@link ModelMetadata#OTHER} for all that is not of the crop. The best guess is first, and the others follow by probability. The
     * rest together can outweigh that guess, but is the guess only if one of its own classes is the likeliest of all.
     */
    public List<Ranked<String>> labels() {
        Stream<Ranked<String>> own = named().stream()
                .filter(each -> each.value.crop().equals(crop))
                .map(each -> new Ranked<>(each.value.label(), each.probability));
        Predicate<Taxonomy.Taxon> foreign = taxon -> !taxon.crop().equals(crop);
        Stream<Ranked<String>> rest = taxonomy.taxa().stream().anyMatch(foreign)
                ? Stream.of(new Ranked<>(ModelMetadata.OTHER, of(foreign)))
                : Stream.empty();
        List<Ranked<String>> labels = new ArrayList<>(sorted(Stream.concat(own, rest)));
        double bestForeign = DoubleStream.concat(
                        named().stream()
                                .filter(each -> foreign.test(each.value))
                                .mapToDouble(Ranked::probability),
                        IntStream.range(0, probabilities.length)
                                .filter(i -> taxonomy.taxa().get(i).crop().isEmpty())
                                .mapToDouble(i -> probabilities[i]))
                .max()
                .orElse(0);
        if (labels.size() > 1
                && labels.getFirst().value.equals(ModelMetadata.OTHER)
                && labels.get(1).probability > bestForeign) {
            Collections.swap(labels, 0, 1);
        }
        return labels;
    }

    /** The classes that can be a diagnosis, best first. An unknown ailment's probability is spread evenly over its crop's. */
    public List<Ranked<Taxonomy.Taxon>> named() {
        List<Taxonomy.Taxon> taxa = taxonomy.taxa();
        Map<String, Long> counts = taxa.stream()
                .filter(Taxonomy.Taxon::isNamed)
                .collect(Collectors.groupingBy(Taxonomy.Taxon::crop, Collectors.counting()));
        Map<String, Double> spread = new HashMap<>();
        counts.forEach((each, count) ->
                spread.put(each, of(taxon -> taxon.crop().equals(each) && !taxon.isNamed()) / count));
        return sorted(IntStream.range(0, taxa.size())
                .filter(i -> taxa.get(i).isNamed())
                .mapToObj(i -> new Ranked<>(
                        taxa.get(i),
                        probabilities[i] + spread.getOrDefault(taxa.get(i).crop(), 0.0))));
    }

    private static <T> List<Ranked<T>> sorted(Stream<Ranked<T>> items) {
        return items.sorted(Comparator.comparingDouble(item -> -item.probability))
                .toList();
    }
}
