package leafveil.models.training.data;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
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

/**
 * Labelled photos as the backbone sees them.
 *
 * @param classes {@code CROP/LABEL}, and last the unknown plant and {@link ModelMetadata#OTHER}
 * @param training each photo, other views of some, and decoys
 */
public record EmbeddedPhotos(
        List<String> classes,
        Map<String, String> notes,
        Set<String> healthy,
        List<Embedding> training,
        List<Embedding> heldOut) {
    /** Each class of each set gets this many other views, or one of each photo if that is fewer. */
    private static final int VIEWS_PER_CLASS = 150;

    private static final int MAX_DECOYS = 200;
    private static final int PHOTOS_PER_DECOY = 4;

    private record Read(CropIndex.Entry entry, Duplicates.Seen seen, List<Embedding> views) {}

    public static EmbeddedPhotos load(PhotoSets photos, Backbone backbone, long seed, Progress progress)
            throws IOException {
        CropIndex photoIndex = CropIndex.of(photos, progress);
        List<String> classes = photoIndex.classes();
        Set<CropIndex.Entry> varied = toVary(photoIndex);
        List<Read> reads = progress
                .map(
                        "Running the backbone",
                        photoIndex.entries(),
                        entry -> read(
                                entry,
                                classes.indexOf(entry.label()),
                                varied.contains(entry),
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
        return new EmbeddedPhotos(classes, photoIndex.notes(), photoIndex.healthy(), training, heldOut);
    }

    private static Set<CropIndex.Entry> toVary(CropIndex photoIndex) {
        return photoIndex.entries().stream()
                .filter(entry -> entry.split() == Split.TRAINING)
                .collect(Collectors.groupingBy(entry -> Map.entry(entry.label(), entry.set())))
                .values()
                .stream()
                .flatMap(entries -> entries.stream().limit(VIEWS_PER_CLASS))
                .collect(Collectors.toSet());
    }

    private static Optional<Read> read(
            CropIndex.Entry entry, int label, boolean varied, Backbone backbone, long seed, Progress progress) {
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
            if (varied) {
                // The view follows from the pixels alone, so it is found in the cache after a file is renamed or moved.
                var random = new SplittableRandom(seed * 1_000_003 + Arrays.hashCode(photo.toArgb()));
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
