package leafveil.classroom.primitives;

import java.util.Arrays;
import java.util.List;
import leafveil.crypto.Prg;
import leafveil.protocol.delphi.Shares;

/**
 * A pixel, split as the protocol splits a photo, modulo 256.
 *
 * @param tally how often the masked value fell in each equal range, over many more splits of the same pixel
 */
public record PixelShares(int pixel, int mask, int masked, List<Integer> tally) {
    public static final int MODULUS = 256;
    public static final int SPLITS = 16_000;
    public static final int RANGES = 16;

    public static PixelShares of(int pixel) {
        int[] masks = Prg.fresh().ints(SPLITS);
        int[] pixels = new int[SPLITS];
        Arrays.fill(pixels, pixel);
        int[] masked = Shares.minus(pixels, masks);
        int[] tally = new int[RANGES];
        for (int value : masked) {
            tally[wrapped(value) * RANGES / MODULUS]++;
        }
        return new PixelShares(
                pixel,
                wrapped(masks[0]),
                wrapped(masked[0]),
                Arrays.stream(tally).boxed().toList());
    }

    static int wrapped(int value) {
        return Math.floorMod(value, MODULUS);
    }
}
