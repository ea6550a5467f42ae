package leafveil.classroom.primitives;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import leafveil.crypto.Delta;
import leafveil.crypto.Prg;
import leafveil.crypto.ot.BaseOt;

/**
 * One of the protocol's base transfers, with the company offering. Its keys lock a wire's two labels.
 *
 * @param offer the start of the company's point on the curve
 * @param reply the start of the farmer's point
 * @param keys the company's, one for each label
 * @param key the farmer's
 */
public record ObliviousTransfer(
        int choice, List<WireLabel> labels, WireLabel offer, WireLabel reply, List<WireLabel> keys, WireLabel key) {
    /** The base transfers come in a batch with a choice for each bit of a Δ, whose bit 0 is always set. */
    private static final int INDEX = 1;

    public static ObliviousTransfer of(int choice) throws IOException {
        var company = new BaseOt.Offer();
        var farmer = new BaseOt.Choice(new Delta((long) choice << INDEX, 0), company.message());
        BaseOt.Offered keys = company.complete(farmer.message()).get(INDEX);
        return new ObliviousTransfer(
                choice,
                List.of(WireLabel.at(Prg.freshSeed(), 0), WireLabel.at(Prg.freshSeed(), 0)),
                point(company.message(), 0),
                point(farmer.message(), INDEX),
                List.of(WireLabel.at(keys.forZero(), 0), WireLabel.at(keys.forOne(), 0)),
                WireLabel.at(farmer.complete().get(INDEX), 0));
    }

    /** A label under its key, as it is sent. */
    public WireLabel locked(int bit) {
        return labels.get(bit).xor(keys.get(bit));
    }

    /** What the farmer's key makes of that. */
    public WireLabel opened(int bit) {
        return locked(bit).xor(key);
    }

    /** Skips the byte that names the encoding. */
    private static WireLabel point(byte[] points, int index) {
        return WireLabel.at(Arrays.copyOfRange(points, index * BaseOt.OFFER_BYTES + 1, points.length), 0);
    }
}
