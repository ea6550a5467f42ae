package leafveil.inference.wire;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Taxonomy;

/**
 * A model that a server offers, and the feature extractor that a client needs for it.
 *
 * @param preferred whether the owner has put it ahead of the others
 */
public record Listing(String name, List<String> crops, String extractor, boolean preferred) {
    private static final Pattern PRINTABLE = Pattern.compile("\\P{Cc}{1,200}");

    public Listing {
        crops = List.copyOf(crops);
        if (crops.isEmpty()
                || !Stream.concat(Stream.of(name, extractor), crops.stream()).allMatch(PRINTABLE.asMatchPredicate())) {
            throw new IllegalArgumentException("a model's name, crop or extractor is missing or not printable");
        }
    }

    public static Listing of(Identity model, boolean preferred) {
        return new Listing(model.name(), new Taxonomy(model).crops(), model.inputForm(), preferred);
    }

    /**
     * The model of this name, else one for this crop, or for any crop if {@code wanted} is empty. Of those, the preferred one,
     * or else the first with the most crops: asking for it tells the server the least.
     */
    public static Optional<Listing> find(List<Listing> listings, String wanted) {
        return Stream.concat(
                        listings.stream().filter(listing -> listing.name.equals(wanted)),
                        listings.stream()
                                .filter(listing -> wanted.isEmpty() || listing.crops.contains(wanted))
                                .sorted(Comparator.comparing((Listing listing) -> !listing.preferred)
                                        .thenComparingInt(listing -> -listing.crops.size())))
                .findFirst();
    }

    /** Whether a user has to name the crop, as any model for one crop would be a guess. */
    public static boolean needCrop(List<Listing> listings) {
        return listings.stream().noneMatch(listing -> listing.preferred || listing.crops.size() > 1)
                && listings.stream().map(Listing::crops).distinct().count() > 1;
    }
}
