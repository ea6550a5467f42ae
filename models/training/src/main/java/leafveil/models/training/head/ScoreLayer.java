package leafveil.models.training.head;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.models.backbone.Backbone;
import leafveil.models.backbone.BackboneFeatures;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.compiler.FloatStage;
import leafveil.models.compiler.Quantiser;
import leafveil.models.families.Family;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Shape;
import leafveil.models.spec.Taxonomy;
import leafveil.models.training.data.EmbeddedPhotos;
import leafveil.models.weights.Model;

/**
 * The last stage of a model on the backbone. It reads the last cell, the pooled features and the crop that the user
 * names. Its classes are the photos' own, and then an unknown ailment for each crop.
 */
public final class ScoreLayer {
    /** The logits by which a crop's unknown ailment rises, for a photo that is as far from the crop as the others are. */
    private static final double DISTANCE_LOGITS = 5;
    /** Naming a crop makes it this many logits likelier. A plain leaf of another crop still shows as that. */
    private static final double NAMED_CROP_LOGITS = 6;

    private final ModelMetadata metadata;
    private final Taxonomy taxonomy;
    private final List<FloatStage> cells;
    private final LinearProbe probe;
    private final Map<String, LinearScore> similarity = new HashMap<>();
    private final List<String> learned;

    public ScoreLayer(ModelMetadata metadata, EmbeddedPhotos photos, List<FloatStage> cells, LinearProbe probe) {
        this.metadata = metadata;
        this.cells = cells;
        this.probe = probe;
        taxonomy = new Taxonomy(metadata);
        learned = photos.classes();
        for (String crop : taxonomy.crops()) {
            similarity.put(
                    crop,
                    CropSimilarity.to(
                            view -> taxonomy.taxa().get(view.label()).crop().equals(crop),
                            photos.training(),
                            probe.standardiser()));
        }
    }

    public static ModelMetadata metadataOf(String name, EmbeddedPhotos photos) {
        List<String> crops = photos.classes().stream()
                .map(Taxonomy.Taxon::parse)
                .filter(Taxonomy.Taxon::isNamed)
                .map(Taxonomy.Taxon::crop)
                .distinct()
                .toList();
        Stream<String> unknown = crops.stream().map(crop -> new Taxonomy.Taxon(crop, Taxonomy.UNKNOWN).qualifiedName());
        return new ModelMetadata(
                name,
                crops.size() == 1 ? crops.getFirst() : Taxonomy.ANY_CROP,
                Family.SPHYNX.toString(),
                Backbone.NAME,
                Stream.concat(photos.classes().stream(), unknown).toList(),
                photos.notes(),
                photos.healthy(),
                photos.urgency());
    }

    Taxonomy taxonomy() {
        return taxonomy;
    }

    LinearProbe probe() {
        return probe;
    }

    /** The cells by themselves, on the grid. */
    Model cellsAlone() {
        var named =
                new ModelMetadata(metadata.name(), metadata.crop(), metadata.family(), metadata.extractor(), learned);
        return Quantiser.finish(
                Quantiser.start(BackboneFeatures.GRID, cells, ActivationFunction.RELU), cells.getLast(), named);
    }

    /**
     * Builds the model. An unknown ailment's score is the mean of its crop's, less the similarity, plus its crop's
     * offset.
     */
    Model build(double probeWeight, double cellsWeight, Map<String, Double> unknownOffsets) {
        FloatStage classifier = cells.getLast();
        List<LinearScore> onCells = new ArrayList<>();
        List<LinearScore> onPooled = new ArrayList<>();
        for (int label = 0; label < learned.size(); label++) {
            onCells.add(new LinearScore(classifier.filters()[label], classifier.biases()[label]).times(cellsWeight));
            onPooled.add(probe.scores().get(label).times(probeWeight));
        }
        for (String crop : taxonomy.crops()) {
            List<Integer> own = IntStream.range(0, learned.size())
                    .filter(label -> taxonomy.taxa().get(label).crop().equals(crop))
                    .boxed()
                    .toList();
            onCells.add(LinearScore.mean(own.stream().map(onCells::get).toList()));
            onPooled.add(LinearScore.mean(own.stream().map(onPooled::get).toList())
                    .plus(Objects.requireNonNull(similarity.get(crop)).times(-DISTANCE_LOGITS))
                    .plus(LinearScore.constant(Standardiser.SIZE, unknownOffsets.getOrDefault(crop, 0.0))));
        }
        double[][] filters = new double[onCells.size()][];
        Arrays.setAll(
                filters,
                label -> Stream.of(
                                onCells.get(label).weights(),
                                onPooled.get(label).weights(),
                                cropWeights(label))
                        .flatMapToDouble(Arrays::stream)
                        .toArray());
        double[] biases = IntStream.range(0, filters.length)
                .mapToDouble(
                        label -> onCells.get(label).bias() + onPooled.get(label).bias())
                .toArray();

        Shape grid = BackboneFeatures.GRID;
        var rest = new Shape(BackboneFeatures.POOLED.channels() + taxonomy.cropChannels(), grid.height(), grid.width());
        var input = new Shape(grid.channels() + rest.channels(), grid.height(), grid.width());
        List<ConvSpec> convs = Stream.concat(
                        classifier.convs().stream(), Stream.of(ConvSpec.dense(0, grid.channels(), rest)))
                .toList();
        return Quantiser.finish(
                Quantiser.start(input, cells, ActivationFunction.RELU),
                new FloatStage(convs, filters, biases),
                metadata);
    }

    /** The class for no leaf rises with every named crop, so that naming one does not make a leaf of it. */
    private double[] cropWeights(int label) {
        Taxonomy.Taxon taxon = taxonomy.taxa().get(label);
        int area = BackboneFeatures.GRID.area();
        return IntStream.range(0, taxonomy.cropChannels() * area)
                .mapToDouble(i -> taxon.label().equals(ModelMetadata.OTHER)
                                || taxon.crop().equals(taxonomy.crops().get(i / area))
                        ? NAMED_CROP_LOGITS / (area * Plan.INPUT_MAX)
                        : 0)
                .toArray();
    }
}
