package leafveil.records;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import leafveil.images.Picture;
import leafveil.images.decoding.PictureBytes;

/** JPEG files as a phone writes them, with EXIF laid out here from the standard. */
public final class CameraPhotos {
    private static final int ASCII = 2;
    private static final int LONG = 4;
    private static final int RATIONAL = 5;

    private CameraPhotos() {}

    /** {@code taken} is as in EXIF: {@code 2027:01:04 23:30:00}. */
    public static Path write(Path file, Picture picture, String taken, double latitude, double longitude)
            throws IOException {
        byte[] jpeg = PictureBytes.jpeg(picture);
        byte[] tiff = tiff(taken, latitude, longitude);
        var bytes = ByteBuffer.allocate(jpeg.length + tiff.length + 10)
                .put(jpeg, 0, 2)
                .putShort((short) 0xFFE1)
                .putShort((short) (tiff.length + 8))
                .put("Exif\0\0".getBytes(US_ASCII))
                .put(tiff)
                .put(jpeg, 2, jpeg.length - 2);
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes.array());
    }

    private static byte[] tiff(String taken, double latitude, double longitude) {
        int exif = 38;
        int gps = 56;
        int values = 110;
        var tiff =
                ByteBuffer.allocate(values + 68).put("MM\0*".getBytes(US_ASCII)).putInt(8);
        directory(tiff, 0x8769, LONG, 1, exif, 0x8825, LONG, 1, gps);
        directory(tiff, 0x9003, ASCII, 20, values + 48);
        int north = (latitude < 0 ? 'S' : 'N') << 24;
        int east = (longitude < 0 ? 'W' : 'E') << 24;
        directory(tiff, 1, ASCII, 2, north, 2, RATIONAL, 3, values, 3, ASCII, 2, east, 4, RATIONAL, 3, values + 24);
        for (double angle : new double[] {latitude, longitude}) {
            int milliseconds = (int) Math.round(Math.abs(angle) * 3_600_000);
            tiff.putInt(milliseconds / 3_600_000).putInt(1);
            tiff.putInt(milliseconds / 60_000 % 60).putInt(1);
            tiff.putInt(milliseconds % 60_000).putInt(1000);
        }
        return tiff.put(taken.getBytes(US_ASCII)).array();
    }

    /** Each entry is a tag, a type, a count, and a value or its offset. */
    private static void directory(ByteBuffer tiff, int... entries) {
        tiff.putShort((short) (entries.length / 4));
        for (int at = 0; at < entries.length; at += 4) {
            tiff.putShort((short) entries[at]).putShort((short) entries[at + 1]);
            tiff.putInt(entries[at + 2]).putInt(entries[at + 3]);
        }
        tiff.putInt(0);
    }
}
