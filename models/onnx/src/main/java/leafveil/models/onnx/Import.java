package leafveil.models.onnx;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import leafveil.images.input.Resize;
import leafveil.models.Labels;
import leafveil.models.Progress;
import leafveil.models.compiler.Calibrator;
import leafveil.models.compiler.Calibrator.Trial;
import leafveil.models.onnx.CalibrationPhotos.Photo;
import leafveil.models.plan.Calibration;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Plan;
import leafveil.models.weights.Model;

/**
 * From an ONNX file to a model, checked against ONNX Runtime.
 *
 * @param photos typical photos; in class folders, they also set the threshold for a diagnosis
 * @param side the input's height and width for a network that leaves them open, and otherwise 0
 */
public record Import(
        Path network,
        Path photos,
        Labels labels,
        Normalisation normalisation,
        Resize resize,
        int side,
        String name,
        String crop) {
    private static final int MOST_BITS = 8;
    private static final int LEAST_BITS = 5;

    /** Where no labelled photos say how far the scores can be believed. */
    private static final double UNCALIBRATED_THRESHOLD = 0.9;

    /**
     * The model, and how it did on the photos that were checked.
     *
     * @param agreeing the photos on which it picks the same class as ONNX Runtime
     * @param meanGap the mean, over the photos, of the largest difference from ONNX Runtime in a class's probability
     * @param right the photos that it gets right, where their folders say
     */
    public record Result(Model model, int bits, int checked, int agreeing, double meanGap, OptionalInt right) {}

    /** {@code requireServable} throws an IllegalArgumentException for a plan whose sums are too wide to serve. */
    public Result run(Consumer<Plan> requireServable, Progress progress) throws IOException {
        try {
            Graph graph = Graph.read(network);
            Intake intake = Intake.of(graph, side, normalisation, resize);
            List<String> classes = labels.inOrder();
            var identity = new Identity(
                    name,
                    crop,
                    "imported",
                    intake.form().storedName(),
                    classes,
                    labels.notesOn(classes),
                    labels.healthyAmong(classes));
            CalibrationPhotos lots = CalibrationPhotos.read(photos, labels, intake, progress);
            for (int bits = MOST_BITS; ; bits--) {
                try {
                    var stages = new Stages(intake.shape(), CalibrationPhotos.pixels(lots.ranging()), bits);
                    Model model =
                            servable(Lowering.compile(graph, intake, stages, identity, progress), requireServable);
                    return checked(model, bits, graph, intake, lots.checking(), progress);
                } catch (Stages.TooWideException e) {
                    if (bits == LEAST_BITS) {
                        throw e;
                    }
                    progress.note("Its sums are too wide with " + bits + "-bit activations; trying " + (bits - 1));
                }
            }
        } catch (IllegalArgumentException e) {
            throw new IOException(network + " cannot be imported: " + e.getMessage(), e);
        }
    }

    private static Model servable(Model model, Consumer<Plan> requireServable) {
        try {
            requireServable.accept(model.plan());
            return model;
        } catch (IllegalArgumentException e) {
            throw new Stages.TooWideException(e);
        }
    }

    private Result checked(Model model, int bits, Graph graph, Intake intake, List<Photo> checking, Progress progress) {
        List<double[]> expected = Reference.outputs(network, intake, CalibrationPhotos.pixels(checking), progress);
        List<int[]> scores = progress.map("Checking", checking, photo -> model.evaluate(photo.pixels()));
        Graph.Output output = graph.outputKind();
        Calibration plain = new Calibration(
                model.plan().calibration().scoreStep(),
                UNCALIBRATED_THRESHOLD,
                output == Graph.Output.SIGMOID && expected.getFirst().length > 1);
        List<Trial> trials = new ArrayList<>();
        int agreeing = 0;
        double gaps = 0;
        for (int i = 0; i < checking.size(); i++) {
            double[] theirs = probabilities(expected.get(i), output);
            double[] ours = plain.probabilities(scores.get(i));
            trials.add(new Trial(scores.get(i), checking.get(i).label()));
            agreeing += theirs[trials.getLast().guess()]
                            == Arrays.stream(theirs).max().orElseThrow()
                    ? 1
                    : 0;
            gaps += IntStream.range(0, ours.length)
                    .mapToDouble(label -> Math.abs(ours[label] - theirs[label]))
                    .max()
                    .orElseThrow();
        }
        boolean labelled = checking.stream().noneMatch(photo -> photo.label() == CalibrationPhotos.UNKNOWN);
        return new Result(
                model.with(
                        labelled
                                ? Calibrator.withThreshold(
                                        plain,
                                        trials,
                                        model.identity().classes().indexOf(Identity.OTHER))
                                : plain),
                bits,
                checking.size(),
                agreeing,
                gaps / checking.size(),
                labelled
                        ? OptionalInt.of(
                                (int) trials.stream().filter(Trial::right).count())
                        : OptionalInt.empty());
    }

    /** What the network itself gives for each class. A single output is that of the second of two. */
    private static double[] probabilities(double[] outputs, Graph.Output kind) {
        if (kind == Graph.Output.LOGITS) {
            return Calibration.softmax(outputs.length == 1 ? new double[] {0, outputs[0]} : outputs);
        }
        return outputs.length == 1 ? new double[] {1 - outputs[0], outputs[0]} : outputs;
    }
}
