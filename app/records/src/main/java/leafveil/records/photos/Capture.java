package leafveil.records.photos;

import java.time.LocalDate;
import leafveil.images.PhotoRegion;
import org.jspecify.annotations.Nullable;

/**
 * A photo on its way into the records, with where and when it was taken.
 *
 * @param field empty if it is not known
 */
public record Capture(
        PhotoSource source,
        String name,
        String field,
        LocalDate date,
        @Nullable Place place) {
    public Capture with(String otherField, LocalDate otherDate) {
        return new Capture(source, name, otherField, otherDate, place);
    }

    /** The same photo, of which the model is to see one part. */
    public Capture boxed(PhotoRegion box) {
        return new Capture(new PhotoSource.Boxed(source, box), name, field, date, place);
    }
}
