package leafveil.classroom.primitives;

import leafveil.classroom.session.TensorImages;
import leafveil.crypto.Prg;
import leafveil.images.Picture;
import leafveil.images.input.Pixels;
import leafveil.images.input.Resize;
import leafveil.protocol.delphi.Shares;

/** A small copy of a photo in two shares modulo 256, and their sum. */
public record PhotoShares(Picture mask, Picture masked, Picture sum) {
    private static final int SIDE = 96;

    public static PhotoShares of(Picture photo) {
        int[] pixels = new Pixels(Resize.AREA, false).of(photo, SIDE, SIDE);
        int[] mask = Prg.fresh().ints(pixels.length);
        int[] masked = Shares.minus(pixels, mask);
        return new PhotoShares(
                TensorImages.ofPlanes(mask, SIDE),
                TensorImages.ofPlanes(masked, SIDE),
                TensorImages.ofPlanes(Shares.plus(mask, masked), SIDE));
    }
}
