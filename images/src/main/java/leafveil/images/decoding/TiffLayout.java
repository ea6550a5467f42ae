package leafveil.images.decoding;

import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.stream.ImageInputStream;

/** The sample layout in a TIFF's first directory. A decoder would also render layouts that are no photo. */
record TiffLayout(Directory tags) {
    private static final int DNG_VERSION = 50706;
    private static final Set<Long> RAW_PHOTOMETRICS = Set.of(32803L, 34892L);
    private static final Set<Long> READ_COMPRESSIONS = Set.of(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 32773L, 32946L);
    private static final Map<Long, String> COMPRESSION_NAMES = Map.of(
            34712L,
            "JPEG 2000",
            34887L,
            "LERC",
            34925L,
            "LZMA",
            50000L,
            "Zstandard",
            50001L,
            "WebP",
            50002L,
            "JPEG XL",
            52546L,
            "JPEG XL");
    private static final Pattern IMAGEJ_CHANNELS = Pattern.compile("(?s)ImageJ=.*\\bchannels=(\\d{1,4})");

    /** Reads the layout, and refuses by name one that would not decode to the photo. */
    static TiffLayout of(ImageInputStream in) throws IOException {
        var form = new TiffLayout(new TIFFReader().read(in));
        in.seek(0);
        Optional<String> unread = form.unreadForm();
        if (unread.isPresent()) {
            throw PhotoException.unread(unread.get());
        }
        return form;
    }

    /** Whether red, green and blue are three grey pages, as ImageJ saves them. */
    boolean isComposite() {
        return isGrey() && imageJChannels() == 3;
    }

    /** Whether a fourth band, such as infrared, is there that the decoder would take for alpha. */
    boolean hasSpareBand() {
        return number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 0) == 2 && number(TIFF.TAG_EXTRA_SAMPLES, -1) == 0;
    }

    private Optional<String> unreadForm() {
        long compression = number(TIFF.TAG_COMPRESSION, 1);
        long format = number(TIFF.TAG_SAMPLE_FORMAT, 1);
        long bits = number(TIFF.TAG_BITS_PER_SAMPLE, 1);
        long bands = isGrey()
                ? Math.max(number(TIFF.TAG_SAMPLES_PER_PIXEL, 1), isComposite() ? 1 : imageJChannels())
                : number(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
        // A raw file's first directory is often a thumbnail, which points to the sensor's data.
        if (tags.getEntryById(DNG_VERSION) != null
                || RAW_PHOTOMETRICS.contains(number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 0))
                || (number(TIFF.TAG_SUBFILE_TYPE, 0) % 2 == 1 && tags.getEntryById(TIFF.TAG_SUB_IFD) != null)) {
            return Optional.of("a camera's raw file");
        }
        if (!READ_COMPRESSIONS.contains(compression)) {
            return Optional.of("a TIFF with " + COMPRESSION_NAMES.getOrDefault(compression, "type " + compression)
                    + " compression");
        }
        if (format == 3 ? bits > Float.SIZE : format == 2 || format > 4 || bits > Short.SIZE) {
            return Optional.of("a TIFF of %d-bit %s samples"
                    .formatted(bits, format == 3 ? "floating-point" : format == 2 ? "signed" : "integer"));
        }
        boolean cmyk = number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 0) == 5;
        int colours = isGrey() ? 1 : cmyk ? 4 : 3;
        boolean alpha = number(TIFF.TAG_EXTRA_SAMPLES, 0) != 0;
        boolean rgb = number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 0) == 2;
        return bands > colours + (alpha || rgb ? 1 : 0)
                ? Optional.of("a TIFF of " + bands + " bands")
                : Optional.empty();
    }

    private boolean isGrey() {
        return number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 2) <= 1;
    }

    private int imageJChannels() {
        Entry description = tags.getEntryById(TIFF.TAG_IMAGE_DESCRIPTION);
        Matcher channels = IMAGEJ_CHANNELS.matcher(description == null ? "" : description.getValueAsString());
        return channels.lookingAt() ? Integer.parseInt(channels.group(1)) : 1;
    }

    /** A tag's first value. */
    private long number(int tag, long otherwise) {
        Entry entry = tags.getEntryById(tag);
        Object value = entry == null
                ? null
                : entry.getValue().getClass().isArray() ? Array.get(entry.getValue(), 0) : entry.getValue();
        return value instanceof Number number ? number.longValue() : otherwise;
    }
}
