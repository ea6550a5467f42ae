package leafveil.client;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import leafveil.images.input.InputForm;
import leafveil.inference.wire.Listing;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;

/**
 * The model that answers for what the user asked.
 *
 * @param notice why it is not the one that would usually answer, or nothing
 */
public record ModelChoice(Listing model, String notice) {
    /** {@code wanted} is a model's name, a crop, or nothing. Unless it is a name, a model that cannot run here is passed over. */
    public static ModelChoice of(List<Listing> listings, String wanted) throws ServerException {
        Listing usual = Listing.find(listings, wanted).orElseThrow(() -> noSuchModel(listings, wanted));
        if (usual.name().equals(wanted)) {
            return new ModelChoice(usual, "");
        }
        try {
            FeatureExtractors.named(usual.extractor());
            return new ModelChoice(usual, "");
        } catch (IOException e) {
            List<Listing> laboratory = listings.stream()
                    .filter(listing -> InputForm.named(listing.extractor()).isPresent())
                    .toList();
            return Listing.find(laboratory, wanted)
                    .map(other -> new ModelChoice(
                            other,
                            "%s, which knows only %s leaves on a plain surface, answers in place of %s, as %s"
                                    .formatted(other.name(), other.crops().getFirst(), usual.name(), Wording.cause(e))))
                    .orElse(new ModelChoice(usual, ""));
        }
    }

    /** Refuses to guess among models for single crops. */
    static void requireCrop(List<Listing> listings, String wanted) throws ServerException {
        if (wanted.isEmpty() && Listing.needCrop(listings)) {
            String crops = listings.stream()
                    .map(listing -> listing.crops().getFirst())
                    .distinct()
                    .collect(Collectors.joining(", "));
            throw new ServerException(
                    Trouble.NO_CROP,
                    "the server has a model for each of " + crops + "; choose the crop (--model CROP)",
                    null);
        }
    }

    /** The same model on a new connection, or none: another one might not know the crop. */
    ModelChoice again(List<Listing> listings) throws ServerException {
        Listing same = listings.stream()
                .filter(listing -> listing.name().equals(model.name()))
                .findFirst()
                .orElseThrow(() -> noSuchModel(listings, model.name()));
        return new ModelChoice(same, notice);
    }

    private static ServerException noSuchModel(List<Listing> listings, String wanted) {
        String names = listings.stream().map(Listing::name).collect(Collectors.joining(", "));
        return new ServerException(
                Trouble.NO_SUCH_MODEL,
                "the server has no model '" + wanted + "'; it has " + (names.isEmpty() ? "none" : names),
                null);
    }
}
