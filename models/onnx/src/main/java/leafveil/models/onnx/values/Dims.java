package leafveil.models.onnx.values;

import java.util.List;
import java.util.stream.IntStream;

/** An ONNX tensor's dimensions, and where its values lie among them. */
public record Dims(List<Integer> sides) {
    private static final int MAX_VALUES = 1 << 27;

    public Dims {
        sides = List.copyOf(sides);
        if (sides.stream().anyMatch(side -> side < 0)
                || sides.stream().mapToDouble(side -> side).reduce(1, (a, b) -> a * b) > MAX_VALUES) {
            throw new IllegalArgumentException("a tensor of " + sides + " is not supported");
        }
    }

    public static Dims of(Integer... sides) {
        return new Dims(List.of(sides));
    }

    public int rank() {
        return sides.size();
    }

    public int side(int axis) {
        return sides.get(axis(axis));
    }

    /** A negative axis counts from the end. */
    public int axis(int axis) {
        if (axis < -rank() || axis >= rank()) {
            throw new IllegalArgumentException("a tensor of " + this + " has no axis " + axis);
        }
        return Math.floorMod(axis, rank());
    }

    public int size() {
        return sizeFrom(0);
    }

    public int sizeFrom(int axis) {
        return sides.stream().skip(axis).reduce(1, (a, b) -> a * b);
    }

    Dims permuted(List<Integer> axes) {
        if (!axes.stream()
                .sorted()
                .toList()
                .equals(IntStream.range(0, rank()).boxed().toList())) {
            throw new IllegalArgumentException(axes + " is not an order of the axes of " + this);
        }
        return new Dims(axes.stream().map(sides::get).toList());
    }

    /** For each value of the transposed tensor, its index in this one. */
    int[] transposition(List<Integer> axes) {
        return permuted(axes)
                .walk(axes.stream().mapToInt(axis -> sizeFrom(axis + 1)).toArray());
    }

    /** For each value of a larger tensor, the index in this one that broadcasting puts there. */
    int[] broadcastTo(Dims target) {
        int[] strides = new int[target.rank()];
        for (int fromEnd = -1; fromEnd >= -rank(); fromEnd--) {
            if (side(fromEnd) != 1 && side(fromEnd) != target.side(fromEnd)) {
                throw new IllegalArgumentException("it would spread " + target + " over " + this);
            }
            strides[target.axis(fromEnd)] = side(fromEnd) == 1 ? 0 : sizeFrom(axis(fromEnd) + 1);
        }
        return target.walk(strides);
    }

    private int[] walk(int[] strides) {
        int[] indices = {0};
        for (int axis = 0; axis < rank(); axis++) {
            int side = sides.get(axis);
            int stride = strides[axis];
            int[] outer = indices;
            indices = IntStream.range(0, outer.length * side)
                    .map(i -> outer[i / side] + i % side * stride)
                    .toArray();
        }
        return indices;
    }

    @Override
    public String toString() {
        return sides.toString();
    }
}
