package leafveil.records.photos;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.lang.GeoLocation;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifDirectoryBase;
import com.drew.metadata.exif.GpsDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When and where the camera says that it took a photo.
 *
 * @param date by the camera's own clock, so the day as the scout had it
 */
public record Exif(@Nullable LocalDate date, @Nullable Place place) {
    /** Not the plain DateTime, which an editor sets when it saves the file. */
    private static final List<Integer> DATE_TAGS =
            List.of(ExifDirectoryBase.TAG_DATETIME_ORIGINAL, ExifDirectoryBase.TAG_DATETIME_DIGITIZED);

    private static final Pattern DATE = Pattern.compile("((?:19|20)\\d\\d)[-:._]?(\\d\\d)[-:._]?(\\d\\d)");

    /** Empty where the tags are missing or damaged, as the photo itself may still be good. */
    public static Exif of(Path file) {
        try {
            Metadata tags = ImageMetadataReader.readMetadata(file.toFile());
            return new Exif(dateIn(tags), placeIn(tags));
        } catch (ImageProcessingException | IOException | RuntimeException | OutOfMemoryError _) {
            return new Exif(null, null);
        }
    }

    /** The first date in a tag or a name that is written with its year first. */
    public static @Nullable LocalDate dateIn(String text) {
        Matcher date = DATE.matcher(text);
        try {
            return date.find()
                    ? LocalDate.of(
                            Integer.parseInt(date.group(1)),
                            Integer.parseInt(date.group(2)),
                            Integer.parseInt(date.group(3)))
                    : null;
        } catch (DateTimeException _) {
            return null;
        }
    }

    private static @Nullable LocalDate dateIn(Metadata tags) {
        for (int tag : DATE_TAGS) {
            for (ExifDirectoryBase directory : tags.getDirectoriesOfType(ExifDirectoryBase.class)) {
                LocalDate date = dateIn(String.valueOf(directory.getString(tag)));
                if (date != null) {
                    return date;
                }
            }
        }
        return null;
    }

    private static @Nullable Place placeIn(Metadata tags) {
        for (GpsDirectory directory : tags.getDirectoriesOfType(GpsDirectory.class)) {
            GeoLocation fix = directory.getGeoLocation();
            // A phone without a fix writes zeros.
            if (fix != null && !fix.isZero() && Place.exists(fix.getLatitude(), fix.getLongitude())) {
                return new Place(fix.getLatitude(), fix.getLongitude());
            }
        }
        return null;
    }
}
