package leafveil.records.history;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import leafveil.common.wording.Formats;

/** What the user says of a plant. */
public record PlantDetails(String field, String plant, LocalDate date, String note) {
    public static final int MAX_NAME = 200;
    public static final int MAX_NOTE = 10_000;

    public PlantDetails {
        field = checkedName(field);
        plant = checkedName(plant);
        note = checkedNote(note);
    }

    /** Without the spaces around it, which would make a second field of the same name. */
    public static String checkedName(String name) {
        if (name.length() > MAX_NAME) {
            throw new IllegalArgumentException("a name can have up to " + MAX_NAME + " characters");
        }
        return name.strip();
    }

    static String checkedNote(String note) {
        if (note.length() > MAX_NOTE) {
            throw new IllegalArgumentException("a note can have up to " + Formats.count(MAX_NOTE) + " characters");
        }
        return note;
    }

    /** For one plant made of several: the first field and plant that are given, the latest date, and every note. */
    public static PlantDetails merged(List<PlantDetails> all) {
        return new PlantDetails(
                given(all, PlantDetails::field).findFirst().orElse(""),
                given(all, PlantDetails::plant).findFirst().orElse(""),
                all.stream()
                        .map(PlantDetails::date)
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                given(all, PlantDetails::note).collect(Collectors.joining("\n")));
    }

    private static Stream<String> given(List<PlantDetails> all, Function<PlantDetails, String> part) {
        return all.stream().map(part).filter(text -> !text.isEmpty()).distinct();
    }
}
