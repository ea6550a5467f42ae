package leafveil.cli.history;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import leafveil.records.history.RecordFilter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that choose records. */
final class FilterOptions {
    @Option(names = "--field", paramLabel = "NAME", description = "Only this field's photos.")
    @Nullable
    String field;

    @Option(names = "--crop", paramLabel = "CROP", description = "Only this crop's.")
    @Nullable
    String crop;

    @Option(names = "--label", paramLabel = "LABEL", description = "Only those with this label or best guess.")
    @Nullable
    String label;

    @Option(names = "--from", paramLabel = "DATE", converter = Day.class, description = "From this day, as 2027-01-31.")
    @Nullable
    LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", converter = Day.class, description = "Up to and including this day.")
    @Nullable
    LocalDate to;

    @Option(names = "--needs-look", description = "Only those without a sure result.")
    boolean needsLook;

    @Option(
            names = "--search",
            paramLabel = "WORDS",
            description = "Only those whose names or note hold all these words.")
    String text = "";

    RecordFilter filter() {
        return new RecordFilter(field, crop, label, null, needsLook, from, to, text, null);
    }

    static final class Day implements ITypeConverter<LocalDate> {
        @Override
        public LocalDate convert(String text) {
            try {
                return LocalDate.parse(text);
            } catch (DateTimeParseException _) {
                throw new TypeConversionException("'" + text + "' is no date such as 2027-01-31");
            }
        }
    }
}
