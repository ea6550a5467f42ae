package leafveil.classroom.fusion;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import leafveil.classroom.fusion.StageGraph.Box;
import leafveil.classroom.fusion.StageGraph.Kind;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;

/** Walks back from a ReLU to the ones before it. Batch norm, which follows most convolutions, gets no box. */
final class LayerTracer {
    private final FloatNetwork network;
    private final List<Integer> tensors;
    private final List<Box> boxes = new ArrayList<>();
    private final Map<Integer, Integer> placeOfLayer = new HashMap<>();

    /** {@code tensors} are the layers of the input and of each ReLU. */
    LayerTracer(FloatNetwork network, List<Integer> tensors) {
        this.network = network;
        this.tensors = tensors;
    }

    List<Box> upTo(int relu) {
        add(Kind.RELU, 0, List.of(((Layer.Relu) network.layer(relu)).from()));
        return boxes;
    }

    private int placeOf(int layer) {
        Integer place = placeOfLayer.get(layer);
        if (place == null) {
            place = switch (network.layer(layer)) {
                case Layer.Input _, Layer.Relu _, Layer.Classifier _ ->
                    add(Kind.SOURCE, tensors.indexOf(layer), List.of());
                case Layer.Conv conv ->
                    add(Kind.CONVOLUTION, conv.window().rows().kernel(), List.of(conv.from()));
                case Layer.Pool pool -> add(Kind.POOL, pool.window().rows().kernel(), List.of(pool.from()));
                case Layer.Norm norm -> placeOf(norm.from());
                case Layer.Sum sum -> add(Kind.SUM, 0, List.of(sum.left(), sum.right()));
                case Layer.Concat concat -> add(Kind.JOIN, 0, concat.parts());
                case Layer.Blend blend ->
                    blend.parts().size() == 1 ? placeOf(blend.parts().getFirst()) : add(Kind.SUM, 0, blend.parts());
            };
            placeOfLayer.put(layer, place);
        }
        return place;
    }

    private int add(Kind kind, int size, List<Integer> layers) {
        List<Integer> inputs = layers.stream()
                .filter(layer -> layer != Layer.Blend.NOTHING)
                .map(this::placeOf)
                .toList();
        boxes.add(new Box(kind, size, inputs));
        return boxes.size() - 1;
    }
}
