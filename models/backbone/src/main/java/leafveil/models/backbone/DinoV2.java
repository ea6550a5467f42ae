package leafveil.models.backbone;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import leafveil.images.Picture;

/** DINOv2's ViT-B/14 as an ONNX graph for pictures of one size, with 8-bit weights. The same weights give the same bytes. */
final class DinoV2 {
    static final int WIDTH = 768;
    static final int PATCH = 14;
    static final int PATCHES_PER_SIDE = 16;
    static final int PATCHES = PATCHES_PER_SIDE * PATCHES_PER_SIDE;
    static final int SIDE = PATCH * PATCHES_PER_SIDE;
    static final int PATCH_VALUES = 3 * PATCH * PATCH;
    static final String INPUT = "patches";
    /** The blocks, counted from 1, whose tokens are outputs. Each goes through the final layer norm. */
    static final List<Integer> TAPPED_BLOCKS = List.of(6, 9, 10, 12);

    private static final int HEADS = 12;
    private static final int TRAINED_PATCHES_PER_SIDE = 37;
    private static final float[] IMAGENET_MEAN = {0.485f, 0.456f, 0.406f};
    private static final float[] IMAGENET_DEVIATION = {0.229f, 0.224f, 0.225f};

    private final Safetensors weights;
    private final OnnxWriter graph = new OnnxWriter();

    private final String zeros = graph.constant(new float[(1 + PATCHES) * WIDTH], 1, 1 + PATCHES, WIDTH);

    private DinoV2(Safetensors weights) {
        this.weights = weights;
    }

    static byte[] convert(Safetensors weights) {
        var model = new DinoV2(weights);
        String tokens = model.embedded();
        for (int block = 1; block <= TAPPED_BLOCKS.getLast(); block++) {
            tokens = model.block(tokens, "encoder.layer." + (block - 1) + ".");
            if (TAPPED_BLOCKS.contains(block)) {
                model.graph.output(model.normalised(tokens, "layernorm"), outputName(block), 1, 1 + PATCHES, WIDTH);
            }
        }
        return model.graph.toBytes();
    }

    static String outputName(int block) {
        return "block" + block;
    }

    /** The graph's input, from a picture of {@link #SIDE} pixels each way: patch by patch, and then by colour. */
    static float[] patchesOf(Picture picture) {
        float[] values = new float[PATCHES * PATCH_VALUES];
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                int first = (y / PATCH * PATCHES_PER_SIDE + x / PATCH) * PATCH_VALUES + y % PATCH * PATCH + x % PATCH;
                for (int colour = 0; colour < 3; colour++) {
                    int level = (picture.colourAt(x, y) >> (16 - 8 * colour)) & 0xFF;
                    values[first + colour * PATCH * PATCH] =
                            (level / 255f - IMAGENET_MEAN[colour]) / IMAGENET_DEVIATION[colour];
                }
            }
        }
        return values;
    }

    private String embedded() {
        float[] kernel = weights.get("embeddings.patch_embeddings.projection.weight");
        float[] bias = weights.get("embeddings.patch_embeddings.projection.bias");
        float[] positions = weights.get("embeddings.position_embeddings");
        float[] transposed = new float[kernel.length];
        for (int i = 0; i < kernel.length; i++) {
            transposed[i % PATCH_VALUES * WIDTH + i / PATCH_VALUES] = kernel[i];
        }
        float[] offsets = resized(Arrays.copyOfRange(positions, WIDTH, positions.length));
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] += bias[i % WIDTH];
        }
        float[] classToken = weights.get("embeddings.cls_token");
        for (int i = 0; i < WIDTH; i++) {
            classToken[i] += positions[i];
        }
        String projected = graph.node(
                "MatMul",
                graph.input(INPUT, 1, PATCHES, PATCH_VALUES),
                graph.constant(transposed, PATCH_VALUES, WIDTH));
        String patches = graph.node("Add", projected, graph.constant(offsets, 1, PATCHES, WIDTH));
        return graph.node(
                "",
                "Concat",
                List.of(graph.constant(classToken, 1, 1, WIDTH), patches),
                OnnxWriter.intAttribute("axis", 1));
    }

    /** Resizes the position embeddings as PyTorch does: bicubic, without antialiasing. */
    private static float[] resized(float[] positions) {
        float[] result = new float[PATCHES * WIDTH];
        for (int patch = 0; patch < PATCHES; patch++) {
            double[] rows = bicubicWeights(patch / PATCHES_PER_SIDE);
            double[] columns = bicubicWeights(patch % PATCHES_PER_SIDE);
            for (int source = 0; source < rows.length * columns.length; source++) {
                float weight = (float) (rows[source / columns.length] * columns[source % columns.length]);
                for (int i = 0; weight != 0 && i < WIDTH; i++) {
                    result[patch * WIDTH + i] += weight * positions[source * WIDTH + i];
                }
            }
        }
        return result;
    }

    private static double[] bicubicWeights(int target) {
        double a = -0.75;
        double centre = (target + 0.5) * TRAINED_PATCHES_PER_SIDE / PATCHES_PER_SIDE - 0.5;
        double[] shares = new double[TRAINED_PATCHES_PER_SIDE];
        for (int source = (int) centre - 1; source <= (int) centre + 2; source++) {
            double t = Math.abs(centre - source);
            shares[Math.clamp(source, 0, shares.length - 1)] +=
                    t <= 1 ? ((a + 2) * t - (a + 3)) * t * t + 1 : a * (((t - 5) * t + 8) * t - 4);
        }
        return shares;
    }

    private String block(String tokens, String name) {
        String normal = normalised(tokens, name + "norm1");
        List<String> projections = Stream.of("query", "key", "value")
                .map(role -> product(normal, LinearLayer.read(weights, name + "attention.attention." + role)))
                .toList();
        String attended = graph.node(
                OnnxWriter.CONTRIB, "MultiHeadAttention", projections, OnnxWriter.intAttribute("num_heads", HEADS));
        LinearLayer output = LinearLayer.read(weights, name + "attention.output.dense")
                .scaled(weights.get(name + "layer_scale1.lambda1"));
        String middle = graph.node("Add", tokens, product(attended, output));

        String widened = product(normalised(middle, name + "norm2"), LinearLayer.read(weights, name + "mlp.fc1"));
        String hidden = graph.node(OnnxWriter.CONTRIB, "Gelu", List.of(widened));
        LinearLayer narrowing =
                LinearLayer.read(weights, name + "mlp.fc2").scaled(weights.get(name + "layer_scale2.lambda1"));
        return graph.node("Add", middle, productByToken(hidden, narrowing));
    }

    /** ONNX Runtime's fused operator is four times as fast as its plain layer norm, even with nothing to add. */
    private String normalised(String tokens, String name) {
        List<String> inputs = List.of(
                tokens,
                zeros,
                graph.constant(weights.get(name + ".weight"), WIDTH),
                graph.constant(weights.get(name + ".bias"), WIDTH));
        return graph.node(
                OnnxWriter.CONTRIB, "SkipLayerNormalization", inputs, OnnxWriter.floatAttribute("epsilon", 1e-6f));
    }

    private String product(String tokens, LinearLayer layer) {
        return quantisedProduct(tokens, layer, graph.constant(layer.bias(), layer.outputs()));
    }

    /**
     * A few tokens hold activations fifty times the usual size here. Under one scale for all tokens the others would
     * round to nothing, so each token is brought to its own peak first.
     */
    private String productByToken(String tokens, LinearLayer layer) {
        String largest = graph.node("", "ReduceMax", List.of(tokens), OnnxWriter.listAttribute("axes", 2));
        String peak = graph.node("Max", largest, graph.constant(new float[] {1}));
        String product = quantisedProduct(graph.node("Div", tokens, peak), layer, "");
        return graph.node("Add", graph.node("Mul", product, peak), graph.constant(layer.bias(), layer.outputs()));
    }

    private String quantisedProduct(String tokens, LinearLayer layer, String bias) {
        float[] scales = layer.scales();
        String matrix = graph.constant(layer.quantised(scales), layer.inputs(), layer.outputs());
        String zeroPoints = graph.constant(new byte[layer.outputs()], layer.outputs());
        return graph.node(
                OnnxWriter.CONTRIB,
                "DynamicQuantizeMatMul",
                List.of(tokens, matrix, graph.constant(scales, layer.outputs()), zeroPoints, bias));
    }
}
