package leafveil.inference.wire;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A model that a server offers. */
public record Listing(String name, String crop) {
    private static final Pattern PRINTABLE = Pattern.compile("\\P{Cc}{1,200}");

    public Listing {
        if (!PRINTABLE.matcher(name).matches() || !PRINTABLE.matcher(crop).matches()) {
            throw new IllegalArgumentException("a model's name or crop is not printable");
        }
    }

    /** The model of this name, else the first for this crop. No name at all means the first. */
    public static Optional<Listing> find(List<Listing> listings, String wanted) {
        return Stream.concat(
                        listings.stream().filter(listing -> listing.name.equals(wanted)),
                        listings.stream().filter(listing -> wanted.isEmpty() || listing.crop.equals(wanted)))
                .findFirst();
    }
}
