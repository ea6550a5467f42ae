package leafveil.protocol.delphi.packing;

import static leafveil.crypto.bfv.BfvParameters.DEGREE;

import java.util.stream.IntStream;
import leafveil.crypto.bfv.BfvCiphertext;
import leafveil.crypto.bfv.ReplyFormat;
import leafveil.models.spec.Shape;

/**
 * How much of a convolution one polynomial product computes. Each plane of a tile takes one slot of coefficients, and
 * each filter as many slots as there are planes in a query.
 */
record PackingLayout(
        int tileHeight, int tileWidth, int reachDown, int reachAcross, int planesPerQuery, int filtersPerReply) {
    /** A product's time and memory, as the bytes on the wire that are worth spending to avoid it. */
    private static final int PRODUCT_COST_BYTES = 1024;

    int slotHeight() {
        return tileHeight + reachDown - 1;
    }

    int slotWidth() {
        return tileWidth + reachAcross - 1;
    }

    int slot() {
        return slotHeight() * slotWidth();
    }

    /** The layout that costs least, with no more filters in a reply than its noise bears. Both parties find the same one from the public plan. */
    static PackingLayout cheapest(
            Shape output, int planes, int mostFilters, int reachDown, int reachAcross, ReplyFormat format) {
        var best = new PackingLayout(1, 1, reachDown, reachAcross, 1, 1);
        for (int height : evenParts(output.height())) {
            for (int width : evenParts(output.width())) {
                int slots = DEGREE / new PackingLayout(height, width, reachDown, reachAcross, 1, 1).slot();
                for (int perQuery = 1; perQuery <= Math.min(slots, planes); perQuery++) {
                    int perReply = Math.min(slots / perQuery, mostFilters);
                    var layout = new PackingLayout(height, width, reachDown, reachAcross, perQuery, perReply);
                    if (layout.cost(output, planes, format) < best.cost(output, planes, format)) {
                        best = layout;
                    }
                }
            }
        }
        return best;
    }

    private static int[] evenParts(int length) {
        return IntStream.rangeClosed(1, length)
                .map(parts -> Math.ceilDiv(length, parts))
                .distinct()
                .toArray();
    }

    private double cost(Shape output, int planes, ReplyFormat format) {
        double tiles = (double) Math.ceilDiv(output.height(), tileHeight) * Math.ceilDiv(output.width(), tileWidth);
        double queries = Math.ceilDiv(planes, planesPerQuery);
        double replies = Math.ceilDiv(output.channels(), filtersPerReply);
        return tiles
                * (queries * BfvCiphertext.FRESH_BYTES + replies * (format.bytes() + queries * PRODUCT_COST_BYTES));
    }
}
