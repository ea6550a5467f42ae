package leafveil.models.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a model is called, what it takes and what it tells apart.
 *
 * @param inputForm names the way from a photo to the model's input
 * @param classes in the order of the scores
 * @param notes what the owner says of a class, by its name
 */
public record Identity(
        String name, String crop, String family, String inputForm, List<String> classes, Map<String, String> notes) {
    /** The class, where a model has it, of all that is not a leaf of its crop. */
    public static final String OTHER = "not-this-crop";

    static final int MAX_CLASSES = 1000;
    private static final int MAX_NAME = 200;
    private static final int MAX_NOTE = 600;

    public Identity {
        classes = List.copyOf(classes);
        notes = Map.copyOf(notes);
        Require.printable("the model's name", name, MAX_NAME);
        Require.printable("the crop's name", crop, MAX_NAME);
        Require.printable("the family's name", family, MAX_NAME);
        Require.printable("the input form's name", inputForm, MAX_NAME);
        Require.within("the number of classes", classes.size(), 1, MAX_CLASSES);
        classes.forEach(label -> Require.printable("a class name", label, MAX_NAME));
        Require.that(Set.copyOf(classes).size() == classes.size(), "two classes have the same name");
        notes.forEach((label, note) -> Require.printable("the note on " + label, note, MAX_NOTE));
        Require.that(classes.containsAll(notes.keySet()), "a note is on no class");
    }

    public Identity(String name, String crop, String family, String inputForm, List<String> classes) {
        this(name, crop, family, inputForm, classes, Map.of());
    }
}
