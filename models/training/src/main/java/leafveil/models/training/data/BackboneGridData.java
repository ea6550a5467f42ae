package leafveil.models.training.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import leafveil.models.backbone.BackboneFeatures;
import leafveil.models.spec.Shape;

/** The backbone's grid of each view, for the Sphynx cells to learn from. */
public final class BackboneGridData implements TrainingData {
    /** More laboratory photos than this would only cost time. */
    private static final int MAX_PHOTOS_PER_GROUP = 150;

    private static final int MAX_HELD_OUT_PER_GROUP = 30;

    private final List<String> classes;
    private final List<Sample> training;
    private final List<Sample> heldOut;

    public BackboneGridData(EmbeddedPhotos photos) {
        classes = photos.classes();
        training = samples(photos.training(), MAX_PHOTOS_PER_GROUP * (1 + photos.views()));
        heldOut = samples(photos.heldOut(), MAX_HELD_OUT_PER_GROUP);
    }

    private static List<Sample> samples(List<Embedding> views, int mostPerGroup) {
        Map<Embedding.Group, Integer> taken = new HashMap<>();
        List<Sample> samples = new ArrayList<>();
        for (Embedding view : views) {
            if (taken.merge(view.group(), 1, Integer::sum) <= mostPerGroup) {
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
