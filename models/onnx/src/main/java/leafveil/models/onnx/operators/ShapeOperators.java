package leafveil.models.onnx.operators;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.models.onnx.graph.OnnxNode;
import leafveil.models.onnx.values.Constant;
import leafveil.models.onnx.values.Dims;
import leafveil.models.onnx.values.Value;

/** The operators that only rearrange, and the arithmetic on dimensions that exporters write to feed them. */
final class ShapeOperators {
    private ShapeOperators() {}

    static Value flatten(OnnxNode node) {
        Dims dims = node.input(0).dims();
        int axis = node.integer("axis", 1);
        int inner = dims.sizeFrom(axis == dims.rank() ? axis : dims.axis(axis));
        return node.input(0).reshaped(Dims.of(dims.size() / inner, inner));
    }

    static Value reshape(OnnxNode node) {
        Dims dims = node.input(0).dims();
        boolean zeroCopies = node.integer("allowzero", 0) == 0;
        List<Integer> asked = node.constant(1).integers();
        List<Integer> sides = IntStream.range(0, asked.size())
                .mapToObj(i -> asked.get(i) == 0 && zeroCopies ? dims.side(i) : asked.get(i))
                .toList();
        int known = Math.max(1, sides.stream().filter(side -> side != -1).reduce(1, (a, b) -> a * b));
        return node.input(0)
                .reshaped(new Dims(sides.stream()
                        .map(side -> side == -1 ? dims.size() / known : side)
                        .toList()));
    }

    static Value transpose(OnnxNode node) {
        Value input = node.input(0);
        return input.transposed(
                node.integers("perm", axes(input.dims()).toList().reversed()));
    }

    static Value squeeze(OnnxNode node) {
        Dims dims = node.input(0).dims();
        List<Integer> dropped =
                node
                        .integers(
                                "axes",
                                1,
                                axes(dims).filter(axis -> dims.side(axis) == 1).toList())
                        .stream()
                        .map(dims::axis)
                        .toList();
        return node.input(0)
                .reshaped(new Dims(axes(dims)
                        .filter(axis -> !dropped.contains(axis))
                        .map(dims::side)
                        .toList()));
    }

    static Value unsqueeze(OnnxNode node) {
        List<Integer> sides = new ArrayList<>(node.input(0).dims().sides());
        List<Integer> added = node.integers("axes", 1, List.of());
        int rank = sides.size() + added.size();
        added.stream().map(axis -> Math.floorMod(axis, rank)).sorted().forEach(axis -> sides.add(axis, 1));
        return node.input(0).reshaped(new Dims(sides));
    }

    static Constant shape(OnnxNode node) {
        return Constant.vector(
                part(node.input(0).dims().sides(), node.integer("start", 0), node.integer("end", Integer.MAX_VALUE)));
    }

    static Constant gather(OnnxNode node) {
        node.require("axis", 0);
        List<Double> list = list(node.constant(0));
        return node.constant(1).map(index -> list.get(Math.floorMod((int) index, list.size())));
    }

    static Constant slice(OnnxNode node) {
        List<Integer> starts = node.integers("starts", 1, List.of());
        List<Integer> ends = node.integers("ends", 2, List.of());
        if (starts.size() != 1
                || ends.size() != 1
                || node.integers("axes", 3, List.of(0)).size() != 1
                || !node.integers("steps", 4, List.of(1)).equals(List.of(1))) {
            throw new IllegalArgumentException("only one run of a list is supported");
        }
        return Constant.vector(part(list(node.constant(0)), starts.getFirst(), ends.getFirst()));
    }

    static Constant concat(OnnxNode node) {
        return Constant.vector(IntStream.range(0, node.inputs().size())
                .mapToObj(node::constant)
                .flatMap(each -> list(each).stream())
                .toList());
    }

    static Value cast(OnnxNode node) {
        return switch (node.integer("to", 0)) {
            case DataType.FLOAT_VALUE -> node.input(0);
            case DataType.INT32_VALUE, DataType.INT64_VALUE -> node.constant(0).map(value -> (double) (long) value);
            default -> throw new IllegalArgumentException("only casts to float32 and to whole numbers are supported");
        };
    }

    private static Stream<Integer> axes(Dims dims) {
        return IntStream.range(0, dims.rank()).boxed();
    }

    private static List<Double> list(Constant constant) {
        if (constant.dims().rank() != 1) {
            throw new IllegalArgumentException("it is supported only on lists of dimensions");
        }
        return Arrays.stream(constant.values()).boxed().toList();
    }

    /** A negative place counts from the end. */
    private static <T> List<T> part(List<T> list, int start, int end) {
        IntUnaryOperator inside = place -> Math.clamp(place < 0 ? place + list.size() : place, 0, list.size());
        return list.subList(inside.applyAsInt(start), Math.max(inside.applyAsInt(start), inside.applyAsInt(end)));
    }
}
