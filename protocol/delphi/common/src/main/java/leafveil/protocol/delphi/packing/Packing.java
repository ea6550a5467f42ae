package leafveil.protocol.delphi.packing;

import static leafveil.crypto.bfv.BfvParameters.DEGREE;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import leafveil.crypto.bfv.BfvCiphertext;
import leafveil.crypto.bfv.BfvParameters;
import leafveil.crypto.bfv.ReplyFormat;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.Shape;
import leafveil.models.spec.Stage;

/**
 * A stage's convolutions as polynomial products, by Cheetah's coefficient packing, which needs no rotations. For each
 * tile of the output, the client sends {@link #queries} polynomials. The server multiplies each by a factor and adds
 * them up, once for each of its {@link #replies}.
 */
public final class Packing {
    /** Which coefficients of a reply are sums, and the index in the stage's output of each. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Outputs(int[] coefficients, int[] indices) {}

    private final Shape output;
    private final List<Plane> planes;
    private final ReplyFormat format;
    private final PackingLayout layout;

    public Packing(Stage stage) {
        output = stage.sumShape();
        planes = Plane.of(stage);
        format = new ReplyFormat(stage.ringBits());
        int reachDown = most(stage, conv -> Plane.reach(conv.rows()));
        int reachAcross = most(stage, conv -> Plane.reach(conv.columns()));
        // A filter with more weight than its ring could overflow it, and no model has one.
        double filterSum =
                Math.min(Math.scalb((double) stage.taps(), stage.weightBits() - 1), Math.scalb(1.0, stage.ringBits()));
        int mostFilters = (int) Math.min(output.channels(), format.maxFactorSum() / filterSum);
        layout = PackingLayout.cheapest(output, planes.size(), mostFilters, reachDown, reachAcross, format);
    }

    private static int most(Stage stage, ToIntFunction<ConvSpec> measure) {
        return stage.convs().stream().mapToInt(measure).max().orElseThrow();
    }

    public ReplyFormat format() {
        return format;
    }

    public int size() {
        return output.size();
    }

    /** The queries and replies of one diagnosis, without their framing. */
    public long bytes() {
        return tiles() * ((long) queries() * BfvCiphertext.FRESH_BYTES + (long) replies() * format.bytes());
    }

    /** The memory that one tile's queries and replies take at the server, while the replies before them are on their way. */
    public long workingBytes() {
        return 2L * queries() * BfvParameters.POLYNOMIAL_BYTES
                + 2L * replies() * (format.bytes() + DEGREE * Long.BYTES);
    }

    public int tiles() {
        return Math.ceilDiv(output.height(), layout.tileHeight()) * tilesAcross();
    }

    public int queries() {
        return Math.ceilDiv(planes.size(), layout.planesPerQuery());
    }

    public int replies() {
        return Math.ceilDiv(output.channels(), layout.filtersPerReply());
    }

    public int[] query(List<int[]> tensors, int tile, int query) {
        int[] coefficients = new int[DEGREE];
        int top = top(tile);
        int left = left(tile);
        int next = 0;
        for (Plane plane : planesOf(query)) {
            for (int y = 0; y < layout.slotHeight(); y++) {
                for (int x = 0; x < layout.slotWidth(); x++) {
                    coefficients[next++] = plane.value(tensors, top + y, left + x);
                }
            }
        }
        return coefficients;
    }

    /**
     * The plaintext for one reply and one query. The weights lie in reverse, so that a window's products all land on
     * one coefficient.
     */
    public int[] factor(IntFunction<int[]> filters, int reply, int query) {
        int[] coefficients = new int[DEGREE];
        for (int channel : channelsOf(reply)) {
            int[] filter = filters.apply(channel);
            int origin = origin(channel);
            for (Plane plane : planesOf(query)) {
                for (int y = 0; y < layout.reachDown(); y++) {
                    for (int x = 0; x < layout.reachAcross(); x++) {
                        int tap = plane.tap(y, x);
                        coefficients[origin - y * layout.slotWidth() - x] = tap == Plane.NO_TAP ? 0 : filter[tap];
                    }
                }
                origin -= layout.slot();
            }
        }
        return coefficients;
    }

    public Outputs outputs(int tile, int reply) {
        int height = Math.min(layout.tileHeight(), output.height() - top(tile));
        int width = Math.min(layout.tileWidth(), output.width() - left(tile));
        int[] channels = channelsOf(reply);
        var outputs = new Outputs(new int[channels.length * height * width], new int[channels.length * height * width]);
        int next = 0;
        for (int channel : channels) {
            for (int y = 0; y < height; y++) {
                for (int x = 0; x < width; x++) {
                    outputs.coefficients[next] = origin(channel) + y * layout.slotWidth() + x;
                    outputs.indices[next++] =
                            channel * output.area() + (top(tile) + y) * output.width() + left(tile) + x;
                }
            }
        }
        return outputs;
    }

    /** The coefficient that holds a channel's first sum. */
    private int origin(int channel) {
        int lastSlot = (channel % layout.filtersPerReply() + 1) * layout.planesPerQuery() - 1;
        return lastSlot * layout.slot() + (layout.reachDown() - 1) * layout.slotWidth() + layout.reachAcross() - 1;
    }

    private List<Plane> planesOf(int query) {
        int first = query * layout.planesPerQuery();
        return planes.subList(first, Math.min(first + layout.planesPerQuery(), planes.size()));
    }

    private int[] channelsOf(int reply) {
        int first = reply * layout.filtersPerReply();
        return IntStream.range(first, Math.min(first + layout.filtersPerReply(), output.channels()))
                .toArray();
    }

    private int tilesAcross() {
        return Math.ceilDiv(output.width(), layout.tileWidth());
    }

    private int top(int tile) {
        return tile / tilesAcross() * layout.tileHeight();
    }

    private int left(int tile) {
        return tile % tilesAcross() * layout.tileWidth();
    }
}
