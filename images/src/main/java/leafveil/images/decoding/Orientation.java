package leafveil.images.decoding;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.twelvemonkeys.imageio.util.IIOUtil;
import java.io.IOException;
import java.io.InputStream;
import javax.imageio.stream.ImageInputStream;
import leafveil.images.Picture;

/** The EXIF tag by which a camera says how it was held. */
final class Orientation {
    private static final int UPRIGHT = 1;

    private Orientation() {}

    static int of(ImageInputStream photo) {
        try {
            InputStream in = IIOUtil.createStreamAdapter(photo);
            var exif = ImageMetadataReader.readMetadata(in).getFirstDirectoryOfType(ExifIFD0Directory.class);
            Integer tag = exif == null ? null : exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
            return tag == null ? UPRIGHT : tag;
        } catch (ImageProcessingException | IOException _) {
            // The pixels are intact, and the orientation does not change the diagnosis.
            return UPRIGHT;
        }
    }

    static Picture upright(Picture stored, int tag) {
        int width = stored.width();
        int height = stored.height();
        return switch (tag) {
            case 2 -> Picture.paint(width, height, (x, y) -> stored.colourAt(width - 1 - x, y));
            case 3 -> Picture.paint(width, height, (x, y) -> stored.colourAt(width - 1 - x, height - 1 - y));
            case 4 -> Picture.paint(width, height, (x, y) -> stored.colourAt(x, height - 1 - y));
            case 5 -> Picture.paint(height, width, (x, y) -> stored.colourAt(y, x));
            case 6 -> Picture.paint(height, width, (x, y) -> stored.colourAt(y, height - 1 - x));
            case 7 -> Picture.paint(height, width, (x, y) -> stored.colourAt(width - 1 - y, height - 1 - x));
            case 8 -> Picture.paint(height, width, (x, y) -> stored.colourAt(width - 1 - y, x));
            default -> stored;
        };
    }
}
