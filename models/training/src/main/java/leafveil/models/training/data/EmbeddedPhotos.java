package leafveil.models.training.data;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leafveil.images.Picture;
import leafveil.images.decoding.PhotoException;
import leafveil.images.decoding.PhotoReader;
import leafveil.images.folders.Split;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.PhotoProblem;
import leafveil.images.scene.Augmentation;
import leafveil.images.scene.Decoy;
import leafveil.io.Progress;
import leafveil.models.backbone.Backbone;
import leafveil.models.spec.Urgency;

/**
 * Labelled photos as the backbone sees them.
 *
 * @param classes {@code CROP/LABEL}, and last the unknown plant and {@link ModelMetadata#OTHER}
 * @param training each photo, other views of some, and decoys
 * @param views see {@link PhotoSets#views}
 */
public record EmbeddedPhotos(
        List<String> classes,
        Map<String, String> notes,
        Set<String> healthy,
        Map<String, Urgency> urgency,
        List<Embedding> training,
        List<Embedding> heldOut,
        int views) {
    /** A class of more photos than this shares out the views that so many would get. */
    private static final int MAX_VARIED = 150;

    private static final int MAX_DECOYS = 200;
    private static final int PHOTOS_PER_DECOY = 4;

    private record Read(CropIndex.Entry entry, Duplicates.Seen seen, List<Embedding> views) {}

    public static EmbeddedPhotos load(PhotoSets photos, Backbone backbone, long seed, Progress progress)
            throws IOException {
        CropIndex photoIndex = CropIndex.of(photos, progress);
        List<String> classes = photoIndex.classes();
        Map<CropIndex.Entry, Integer> viewCounts = viewCounts(photoIndex.entries(), photos.views());
        List<Read> reads = progress
                .map(
                        "Running the backbone",
                        photoIndex.entries(),
                        entry -> read(
                                entry,
                                classes.indexOf(entry.label()),
                                viewCounts.getOrDefault(entry, 0),
                                backbone,
                                seed,
                                progress))
                .stream()
                .flatMap(Optional::stream)
                .toList();
        Duplicates.warnOf(reads.stream().map(Read::seen).toList(), progress);

        List<Embedding> training = new ArrayList<>(views(reads, Split.TRAINING));
        for (int label = 0; label < classes.size() - 2; label++) {
            int wanted = label;
            if (training.stream().noneMatch(view -> view.label() == wanted)) {
                throw new IOException("the class '" + classes.get(label) + "' needs at least two photos");
            }
        }
        List<Embedding> heldOut = views(reads, Split.VALIDATION);
        if (heldOut.isEmpty()) {
            throw new IOException("no held-out photo can be read");
        }
        List<Integer> decoys = IntStream.range(0, Math.min(MAX_DECOYS, Math.ceilDiv(reads.size(), PHOTOS_PER_DECOY)))
                .boxed()
                .toList();
        training.addAll(progress.map("Adding decoys", decoys, index -> {
            Inspection decoy = Inspection.of(Decoy.paint(new SplittableRandom(seed * 1_000_003 + index)));
            return Embedding.of(backbone.extract(decoy).values(), classes.size() - 1, true, CropIndex.NO_SET);
        }));
        return new EmbeddedPhotos(
                classes,
                photoIndex.notes(),
                photoIndex.healthy(),
                photoIndex.urgency(),
                training,
                heldOut,
                photos.views());
    }

    static Map<CropIndex.Entry, Integer> viewCounts(List<CropIndex.Entry> entries, int views) {
        Map<CropIndex.Entry, Integer> counts = new HashMap<>();
        for (List<CropIndex.Entry> ofClass : entries.stream()
                .filter(entry -> entry.split() == Split.TRAINING)
                .collect(Collectors.groupingBy(entry -> Map.entry(entry.label(), entry.set())))
                .values()) {
            for (int view = 0; view < views * Math.min(MAX_VARIED, ofClass.size()); view++) {
                counts.merge(ofClass.get(view % ofClass.size()), 1, Integer::sum);
            }
        }
        return counts;
    }

    private static Optional<Read> read(
            CropIndex.Entry entry, int label, int otherViews, Backbone backbone, long seed, Progress progress) {
        Picture photo;
        try {
            photo = PhotoReader.read(entry.file());
        } catch (PhotoException e) {
            progress.note("Skipped " + entry.file() + ": " + e.getMessage());
            return Optional.empty();
        }
        List<Embedding> views = new ArrayList<>();
        if (entry.split() != Split.TEST) {
            Inspection inspection = Inspection.of(photo);
            PhotoProblem problem = backbone.problemWith(inspection);
            if (problem != null) {
                progress.note("Skipped " + entry.file() + ": " + problem.advice());
                return Optional.empty();
            }
            boolean onSurface = inspection.leafOnSurface().isPresent();
            views.add(Embedding.of(backbone.extract(inspection).values(), label, onSurface, entry.set()));
            // Views follow from the pixels alone, so they are found in the cache after a file is renamed or moved.
            var random = new SplittableRandom(seed * 1_000_003 + Arrays.hashCode(photo.toArgb()));
            for (int i = 0; i < otherViews; i++) {
                Inspection view = Inspection.of(Augmentation.of(inspection, random));
                views.add(Embedding.of(backbone.extract(view).values(), label, onSurface, entry.set()));
            }
        }
        return Optional.of(
                new Read(entry, new Duplicates.Seen(entry.file(), entry.split(), new PerceptualHash(photo)), views));
    }

    private static List<Embedding> views(List<Read> reads, Split split) {
        return reads.stream()
                .filter(read -> read.entry.split() == split)
                .flatMap(read -> read.views.stream())
                .toList();
    }
}
