package leafveil.models.onnx;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import leafveil.images.Picture;
import leafveil.images.input.Pixels;
import leafveil.images.input.Resize;
import leafveil.models.compiler.Affine;
import leafveil.models.plan.Padding;
import leafveil.models.plan.Shape;

/** The way from a photo to a network's input. */
record Intake(Shape shape, boolean channelsLast, Normalisation normalisation, Resize resize) {
    /** {@code openSide} is for a network that leaves its size open, and 0 where none was given. */
    static Intake of(Graph graph, int openSide, Normalisation normalisation, Resize resize) {
        List<Integer> sides = graph.inputSides();
        Set<Integer> colours = Set.of(1, 3);
        if (sides.size() != 4
                || sides.getFirst() > 1
                || !(colours.contains(sides.get(1)) || colours.contains(sides.get(3)))) {
            throw new IllegalArgumentException("its input is " + sides + ", not one picture of 1 or 3 channels");
        }
        boolean channelsLast = !colours.contains(sides.get(1));
        int channels = sides.get(channelsLast ? 3 : 1);
        List<Integer> size = channelsLast ? sides.subList(1, 3) : sides.subList(2, 4);
        if (size.contains(0) && openSide == 0) {
            throw new IllegalArgumentException("it leaves the size of its input open; give one with --size");
        }
        if (openSide != 0 && size.stream().anyMatch(side -> side != 0 && side != openSide)) {
            throw new IllegalArgumentException("its input has the fixed size " + size + ", so leave out --size");
        }
        if (!normalisation.fits(channels)) {
            throw new IllegalArgumentException(
                    "its input has " + channels + " channels; give one mean and deviation, or one for each");
        }
        return new Intake(
                new Shape(channels, Math.max(size.get(0), openSide), Math.max(size.get(1), openSide)),
                channelsLast,
                normalisation,
                resize);
    }

    Pixels form() {
        return new Pixels(resize, shape.channels() == 1);
    }

    int[] pixels(Picture photo) {
        return form().of(photo, shape.height(), shape.width());
    }

    /** The graph's input, as a map of the model's. */
    Signal signal() {
        Signal maps = Signal.of(new Feature(
                Affine.of(0, shape, Padding.ZERO).times(normalisation::gain).plusByChannel(normalisation::offset)));
        return channelsLast ? maps.transposed(List.of(0, 2, 3, 1)) : maps;
    }

    /** The graph's input for some pixels. */
    Constant values(int[] pixels) {
        double[] values = new double[pixels.length];
        Arrays.setAll(
                values, i -> pixels[i] * normalisation.gain(i / shape.area()) + normalisation.offset(i / shape.area()));
        var maps = new Constant(Dims.of(1, shape.channels(), shape.height(), shape.width()), values);
        return channelsLast ? maps.transposed(List.of(0, 2, 3, 1)) : maps;
    }
}
