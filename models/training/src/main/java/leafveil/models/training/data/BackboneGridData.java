package leafveil.models.training.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import leafveil.models.backbone.BackboneFeatures;
import leafveil.models.spec.Shape;

/** The backbone's grid of each view, for the Sphynx cells to learn from. */
public final class BackboneGridData implements TrainingData {
    /** More laboratory photos than this would only cost time. */
    private static final int MAX_PER_GROUP = 600;

    private static final int MAX_HELD_OUT_PER_GROUP = 30;

    private final List<String> classes;
    private final List<Sample> training;
    private final List<Sample> heldOut;

    public BackboneGridData(EmbeddedPhotos photos) {
        classes = photos.classes();
        training = samples(photos.training(), MAX_PER_GROUP);
        heldOut = samples(photos.heldOut(), MAX_HELD_OUT_PER_GROUP);
    }

    private static List<Sample> samples(List<Embedding> views, int mostPerGroup) {
        List<Sample> samples = new ArrayList<>();
        for (List<Embedding> group : views.stream()
                .collect(Collectors.groupingBy(Embedding::group, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            // Evenly spread, as the views of one photo follow each other.
            int taken = Math.min(mostPerGroup, group.size());
            for (int i = 0; i < taken; i++) {
                Embedding view = group.get((int) ((long) i * group.size() / taken));
                samples.add(Sample.of(view.grid(), BackboneFeatures.GRID, view.label()));
            }
        }
        return samples;
    }

    @Override
    public Shape input() {
        return BackboneFeatures.GRID;
    }

    @Override
    public boolean allowsFlips() {
        return false;
    }

    @Override
    public List<String> classes() {
        return classes;
    }

    @Override
    public List<Integer> labels() {
        return training.stream().map(Sample::label).toList();
    }

    @Override
    public Sample view(int example, int number) {
        return training.get(example);
    }

    @Override
    public List<Sample> heldOut() {
        return heldOut;
    }

    @Override
    public List<Sample> heldOutRestaged() {
        return List.of();
    }
}
