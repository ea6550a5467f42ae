package leafveil.models.training.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import leafveil.images.Picture;
import leafveil.images.decoding.PhotoException;
import leafveil.images.decoding.PhotoReader;
import leafveil.images.folders.Split;
import leafveil.images.scene.Decoy;
import leafveil.io.Progress;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.spec.Shape;
import leafveil.models.training.data.PhotoIndex.Entry;

/** Labelled photos in memory. The last class holds other crops' leaves, and decoys. */
public final class LeafGridData implements TrainingData {

    private static final int PHOTOS_PER_DECOY = 4;
    private static final int PLAIN_VIEW_ONE_IN = 6;

    private record Read(Entry entry, Duplicates.Seen seen, Optional<LeafPhoto> example) {}

    private final List<String> classes;
    private final List<LeafPhoto> training = new ArrayList<>();
    private final List<LeafPhoto> validation;
    private final List<Sample> heldOut;
    private final List<List<Sample>> heldOutOthers;
    private final long seed;

    public static LeafGridData load(PhotoFolder photos, long seed, Progress progress) throws IOException {
        return load(photos, _ -> SoftLabeller.NONE, seed, progress);
    }

    public static LeafGridData load(PhotoFolder photos, SoftLabeller.Factory teachers, long seed, Progress progress)
            throws IOException {
        PhotoIndex index = PhotoIndex.of(photos, progress);
        photos.labels().requireAllAmong(index.classes());
        SoftLabeller teacher = teachers.forClasses(index.classes());
        List<Read> reads =
                progress.map("Reading photos", index.entries(), entry -> read(entry, teacher, progress)).stream()
                        .flatMap(Optional::stream)
                        .toList();
        Duplicates.warnOf(reads.stream().map(Read::seen).toList(), progress);
        var data = new LeafGridData(index.classes(), reads, photos.others(), teacher, seed);
        Set<Integer> present = Set.copyOf(data.labels());
        for (int label = 0; label < data.classes.size() - 1; label++) {
            if (!present.contains(label)) {
                throw new IOException(
                        "the class '" + data.classes.get(label) + "' needs at least two photos of a leaf");
            }
        }
        if (data.heldOut.isEmpty()) {
            throw new IOException("no held-out photo in " + photos.folder() + " shows a leaf");
        }
        return data;
    }

    private LeafGridData(
            List<String> classes, List<Read> reads, List<Path> otherFolders, SoftLabeller teacher, long seed) {
        this.classes = List.copyOf(classes);
        this.seed = seed;
        int other = classes.size() - 1;
        List<LeafPhoto> found = examples(reads, Split.TRAINING);
        found.stream().filter(example -> example.label() != other).forEach(training::add);
        training.addAll(IntStream.rangeClosed(0, training.size() / PHOTOS_PER_DECOY)
                .parallel()
                .mapToObj(index ->
                        LeafPhoto.of(Decoy.paint(new SplittableRandom(seed * 1_000_003 + index)), other, teacher))
                .flatMap(Optional::stream)
                .toList());
        found.stream().filter(example -> example.label() == other).forEach(training::add);
        validation = examples(reads, Split.VALIDATION).stream()
                .filter(example -> example.label() != other)
                .toList();
        heldOutOthers = otherFolders.stream()
                .map(folder -> reads.stream()
                        .filter(read ->
                                read.entry.label() == other && read.entry.file().startsWith(folder))
                        .toList())
                .map(ofFolder -> examples(ofFolder, Split.VALIDATION).parallelStream()
                        .map(LeafPhoto::plain)
                        .toList())
                .toList();
        heldOut = validation.parallelStream().map(LeafPhoto::plain).toList();
    }

    private static List<LeafPhoto> examples(List<Read> reads, Split split) {
        return reads.stream()
                .filter(read -> read.entry.split() == split)
                .flatMap(read -> read.example.stream())
                .toList();
    }

    private static Optional<Read> read(Entry entry, SoftLabeller teacher, Progress progress) {
        try {
            Picture photo = PhotoReader.read(entry.file());
            Optional<LeafPhoto> example = entry.split() == Split.TEST
                    ? Optional.empty()
                    : LeafPhoto.of(photo, entry.label(), entry.split() == Split.TRAINING ? teacher : SoftLabeller.NONE);
            if (example.isEmpty() && entry.split() != Split.TEST) {
                progress.note("Skipped " + entry.file() + ": no leaf was found");
            }
            return Optional.of(new Read(
                    entry, new Duplicates.Seen(entry.file(), entry.split(), new PerceptualHash(photo)), example));
        } catch (PhotoException e) {
            progress.note("Skipped " + entry.file() + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    @Override
    public Shape input() {
        return LeafGridSpec.SHAPE;
    }

    @Override
    public List<String> classes() {
        return classes;
    }

    @Override
    public List<Integer> labels() {
        return training.stream().map(LeafPhoto::label).toList();
    }

    @Override
    public Sample view(int example, int number) {
        var random = new SplittableRandom((seed * 1_000_003 + number) * 10_000_019 + example);
        return random.nextInt(PLAIN_VIEW_ONE_IN) == 0
                ? training.get(example).plain()
                : training.get(example).restaged(random);
    }

    @Override
    public List<Sample> heldOut() {
        return heldOut;
    }

    @Override
    public List<Sample> heldOutRestaged() {
        return IntStream.range(0, validation.size())
                .parallel()
                .mapToObj(i -> validation.get(i).restaged(new SplittableRandom(i)))
                .toList();
    }

    @Override
    public List<List<Sample>> heldOutOthers() {
        return heldOutOthers;
    }
}
