package leafveil.records.export;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.stream.Stream;
import leafveil.common.wording.Language;
import leafveil.io.AtomicFile;
import leafveil.io.Progress;
import leafveil.records.history.Fields;
import leafveil.records.history.HistoryDatabase;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Records;

/** Writes records for other people and programs. A {@link Progress} may throw to stop, with nothing written. */
public final class Exports {
    /** The language is the report's. Tables are the same in every language. */
    public record Options(Language language, boolean withPlaces, LocalDate today) {}

    public enum Format {
        PDF,
        CSV,
        GEOJSON;

        /** By the file's extension. */
        public static Format of(Path file) {
            String name = String.valueOf(file.getFileName()).toUpperCase(Locale.ROOT);
            return Stream.of(values())
                    .filter(format -> name.endsWith("." + format))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(file + " must end in .pdf, .csv or .geojson"));
        }
    }

    private final Records records;
    private final Fields fields;
    private final Options options;

    public Exports(HistoryDatabase database, Options options) {
        records = new Records(database);
        fields = new Fields(database);
        this.options = options;
    }

    /** Returns how many records passed the filter. */
    public int write(RecordFilter filter, Path file, Progress progress) throws IOException {
        Format format = Format.of(file);
        AtomicFile.requireWritable(file);
        int photos = records.ids(filter).size();
        if (photos == 0) {
            throw new IOException(new ReportWords(options.language).text("nothing"));
        }
        switch (format) {
            case PDF -> GrowerReport.write(records, fields, filter, options, file, progress);
            case CSV ->
                Tables.records(records, filter, options.withPlaces, Locale.getDefault(Locale.Category.FORMAT), file);
            case GEOJSON -> RecordJson.writeGeoJson(records, filter, options.withPlaces, file);
        }
        return photos;
    }

    /** Writes the confirmed photos as {@code CROP/LABEL/} in a new or empty folder, and returns how many. None has EXIF. */
    public int classFolders(RecordFilter filter, Path folder, Progress progress) throws IOException {
        return ClassFolders.write(records, filter, folder, new ReportWords(options.language), progress);
    }
}
