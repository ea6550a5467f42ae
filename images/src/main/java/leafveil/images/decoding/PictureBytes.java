package leafveil.images.decoding;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import leafveil.images.Picture;

/** Pictures that Leafveil stores for itself. They carry no metadata, and never pass through a temporary file. */
public final class PictureBytes {
    private PictureBytes() {}

    public static byte[] jpeg(Picture picture) throws IOException {
        return encode(picture, "jpeg");
    }

    public static byte[] png(Picture picture) throws IOException {
        return encode(picture, "png");
    }

    public static Picture decode(byte[] bytes) throws IOException {
        BufferedImage image = ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)));
        if (image == null) {
            throw new IOException("a stored picture is damaged");
        }
        return ColourConversion.toPicture(image);
    }

    private static byte[] encode(Picture picture, String format) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(picture.toImage(), format, out);
        }
        return bytes.toByteArray();
    }
}
