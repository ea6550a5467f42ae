package leafveil.models.training.data;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leafveil.models.backbone.BackboneFeatures;

/**
 * The backbone's features of one view of a photo, and the index of its class.
 *
 * @param onSurface whether the photo shows one leaf on a plain surface, as a laboratory's do
 * @param set the index of the folder that the user named, or -1 for what is of none of the crops
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Embedding(byte[] features, int label, boolean onSurface, int set) {
    /** Photos of one class and one kind. Groups are balanced, so that a large laboratory set cannot outweigh the field. */
    public record Group(int label, boolean onSurface) {}

    static Embedding of(int[] values, int label, boolean onSurface, int set) {
        byte[] features = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            features[i] = (byte) values[i];
        }
        return new Embedding(features, label, onSurface, set);
    }

    public Group group() {
        return new Group(label, onSurface);
    }

    public int[] values() {
        return IntStream.range(0, features.length)
                .map(i -> Byte.toUnsignedInt(features[i]))
                .toArray();
    }

    /** The values of {@link BackboneFeatures#GRID}. */
    public int[] grid() {
        return Arrays.copyOf(values(), BackboneFeatures.GRID.size());
    }

    /** One of the values of {@link BackboneFeatures#POOLED}. */
    public int pooled(int index) {
        return Byte.toUnsignedInt(features[BackboneFeatures.GRID.size() + index]);
    }

    public static Map<Integer, List<Embedding>> bySet(List<Embedding> views) {
        return views.stream().collect(Collectors.groupingBy(Embedding::set, TreeMap::new, Collectors.toList()));
    }
}
