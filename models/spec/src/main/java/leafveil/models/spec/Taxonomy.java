package leafveil.models.spec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The crop and the label behind each of a model's classes. A model on a backbone calls its classes {@code CROP/LABEL},
 * and has one for each crop's unknown ailments. Any other model has one crop, and plain labels.
 */
public final class Taxonomy {
    /** The crop in the metadata of a model that has several. */
    public static final String ANY_CROP = "any";
    /** The label of an ailment that the model was not taught. */
    public static final String UNKNOWN = "?";

    public static final String UNKNOWN_PLANT = UNKNOWN + "/" + UNKNOWN;

    /** One class. The crop is empty for an unknown plant, and for {@link ModelMetadata#OTHER}. */
    public record Taxon(String crop, String label) {
        /** From a name of the form {@code CROP/LABEL}, or {@link ModelMetadata#OTHER}. */
        public static Taxon parse(String name) {
            int slash = name.indexOf('/');
            return new Taxon(
                    slash < 0 || name.equals(UNKNOWN_PLANT) ? "" : name.substring(0, slash), name.substring(slash + 1));
        }

        /** Whether it can be a diagnosis. */
        public boolean isNamed() {
            return !crop.isEmpty() && !label.equals(UNKNOWN);
        }

        public String qualifiedName() {
            return crop + "/" + label;
        }
    }

    private final ModelMetadata metadata;
    private final boolean openSet;
    private final List<Taxon> taxa;
    private final List<String> crops;

    public Taxonomy(ModelMetadata metadata) {
        this.metadata = metadata;
        openSet = metadata.classes().contains(UNKNOWN_PLANT);
        taxa = metadata.classes().stream()
                .map(name -> openSet || name.equals(ModelMetadata.OTHER)
                        ? Taxon.parse(name)
                        : new Taxon(metadata.crop(), name))
                .toList();
        List<String> named =
                taxa.stream().filter(Taxon::isNamed).map(Taxon::crop).distinct().toList();
        crops = named.isEmpty() ? List.of(metadata.crop()) : named;
    }

    public Health healthOf(Taxon taxon) {
        if (metadata.healthy().contains(openSet ? taxon.qualifiedName() : taxon.label)) {
            return Health.HEALTHY;
        }
        return taxon.isNamed() && healthyOf(taxon.crop).isPresent() ? Health.SICK : Health.UNKNOWN;
    }

    /** Whether the model has classes for what it does not know. */
    public boolean isOpenSet() {
        return openSet;
    }

    /** In the order of the scores. */
    public List<Taxon> taxa() {
        return taxa;
    }

    public List<String> crops() {
        return crops;
    }

    /** The index of a crop's healthy class. */
    public OptionalInt healthyOf(String crop) {
        return IntStream.range(0, taxa.size())
                .filter(i -> taxa.get(i).crop.equals(crop)
                        && metadata.healthy().contains(metadata.classes().get(i)))
                .findFirst();
    }

    /** The model as it looks to one crop: plain labels with their notes, and {@link ModelMetadata#OTHER} for all the rest. */
    public ModelMetadata narrowedTo(String crop) {
        if (!openSet) {
            return metadata;
        }
        List<String> labels = new ArrayList<>();
        Map<String, String> notes = new HashMap<>();
        Map<String, Urgency> urgency = new HashMap<>();
        for (Taxon taxon : taxa) {
            if (taxon.isNamed() && taxon.crop.equals(crop)) {
                labels.add(taxon.label);
                Optional.ofNullable(metadata.notes().get(taxon.qualifiedName()))
                        .ifPresent(note -> notes.put(taxon.label, note));
                Optional.ofNullable(metadata.urgency().get(taxon.qualifiedName()))
                        .ifPresent(level -> urgency.put(taxon.label, level));
            }
        }
        Set<String> healthy = labels.stream()
                .filter(label -> healthOf(new Taxon(crop, label)) == Health.HEALTHY)
                .collect(Collectors.toSet());
        labels.add(ModelMetadata.OTHER);
        return new ModelMetadata(
                metadata.name(), crop, metadata.family(), metadata.extractor(), labels, notes, healthy, urgency);
    }

    /** A model of several crops reads one more channel for each, after its features. */
    public int cropChannels() {
        return crops.size() > 1 ? crops.size() : 0;
    }

    /**
     * The model's whole input. The channel of the crop that the user names is full, which raises that crop's scores, and
     * the others are empty. The server sees it masked, like the features.
     *
     * @param crop empty to let the model find it
     */
    public int[] input(int[] features, int area, String crop) {
        int[] input = Arrays.copyOf(features, features.length + cropChannels() * area);
        if (cropChannels() > 0 && crops.contains(crop)) {
            int first = features.length + crops.indexOf(crop) * area;
            Arrays.fill(input, first, first + area, Plan.INPUT_MAX);
        }
        return input;
    }
}
