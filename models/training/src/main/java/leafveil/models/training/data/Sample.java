package leafveil.models.training.data;

import java.util.stream.IntStream;
import leafveil.models.spec.Shape;

/**
 * A model's input as bytes, row by row and then channel by channel within a cell, and the index of its class.
 *
 * @param softLabel a teacher's probability for each class, from the photo itself; or empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Sample(byte[] cells, int label, float[] softLabel) {
    public Sample(byte[] cells, int label) {
        this(cells, label, new float[0]);
    }

    /** From an input in a model's own order. */
    public static Sample of(int[] input, Shape shape, int label) {
        byte[] cells = new byte[input.length];
        for (int i = 0; i < input.length; i++) {
            cells[i % shape.area() * shape.channels() + i / shape.area()] = (byte) input[i];
        }
        return new Sample(cells, label);
    }

    public int[] input(Shape shape) {
        return IntStream.range(0, cells.length)
                .map(i -> Byte.toUnsignedInt(cells[i % shape.area() * shape.channels() + i / shape.area()]))
                .toArray();
    }
}
