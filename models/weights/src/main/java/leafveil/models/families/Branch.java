package leafveil.models.families;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Window;

/** One linear branch of a Seesaw sampling block. It keeps its input's shape. */
public record Branch(Kind kind, int size) {
    /** The 27 that a search starts from. */
    public static final List<Branch> ALL = Arrays.stream(Kind.values())
            .flatMap(kind -> (kind.compareTo(Kind.POINT) <= 0 ? Stream.of(1) : Stream.of(3, 5, 7))
                    .map(size -> new Branch(kind, size)))
            .toList();

    private static final int GROUPS = 8;

    public enum Kind {
        NONE,
        SKIP,
        POINT,
        POOL,
        CONV,
        SEPARABLE,
        DILATED,
        DILATED_SEPARABLE,
        GROUPED,
        CROSS,
        DOUBLE
    }

    public static List<Branch> named(List<String> names) {
        return names.stream().map(name -> ArchitectureSyntax.oneOf(name, ALL)).toList();
    }

    int addTo(FloatNetwork network, int from) {
        int channels = network.shape(from).channels();
        BiFunction<Integer, Window, Integer> conv =
                (source, window) -> network.add(new Layer.Conv(source, channels, window));
        BiFunction<Integer, Window, Integer> separable = (source, window) ->
                conv.apply(network.add(new Layer.Conv(source, channels, window, channels)), Window.POINT);
        Window square = Window.square(size, 1);
        Window dilated = Window.dilated(size, 1, 2);
        return switch (kind) {
            case NONE -> Layer.Blend.NOTHING;
            case SKIP -> from;
            case POOL -> network.add(new Layer.Pool(from, square));
            case POINT, CONV -> conv.apply(from, square);
            case SEPARABLE -> separable.apply(separable.apply(from, square), square);
            case DILATED -> conv.apply(from, dilated);
            case DILATED_SEPARABLE -> separable.apply(separable.apply(from, dilated), dilated);
            case GROUPED ->
                network.add(new Layer.Conv(from, channels, square, Math.min(GROUPS, Integer.lowestOneBit(channels))));
            case CROSS ->
                conv.apply(
                        conv.apply(from, new Window(Window.POINT.rows(), square.columns())),
                        new Window(square.rows(), Window.POINT.columns()));
            case DOUBLE -> conv.apply(conv.apply(from, square), square);
        };
    }

    @Override
    public String toString() {
        return ArchitectureSyntax.of(kind) + (size == 1 ? "" : "-" + size);
    }
}
