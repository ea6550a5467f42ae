package leafveil.models.spec;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A model's name, input and classes.
 *
 * @param extractor the stored name of its feature extractor
 * @param classes in the order of the scores
 * @param notes what the owner says of a class, by its name
 * @param healthy the classes that are no ailment
 * @param urgency of the ailments for which the owner states one
 */
public record ModelMetadata(
        String name,
        String crop,
        String family,
        String extractor,
        List<String> classes,
        Map<String, String> notes,
        Set<String> healthy,
        Map<String, Urgency> urgency) {
    /** The class, where a model has it, of all that is not a leaf of its crop. */
    public static final String OTHER = "not-this-crop";

    static final int MAX_CLASSES = 1000;
    private static final int MAX_NAME = 200;
    private static final int MAX_NOTE = 600;
    private static final Pattern HEALTHY_WORD = Pattern.compile(
            "(?iu)(?<!\\p{L})(?<!\\b(?:not|non|un|no)[\\s_-])(?<!_(?:not|non|un|no)[\\s_-])"
                    + "(healthy|normal|no[\\s_-]?disease|disease[\\s_-]?free|san[oa]s?|saludable|saud[aá]vel|saine?|gesund)(?!\\p{L})");

    public ModelMetadata {
        classes = List.copyOf(classes);
        notes = Map.copyOf(notes);
        healthy = Set.copyOf(healthy);
        urgency = Map.copyOf(urgency);
        Require.printable("the model's name", name, MAX_NAME);
        Require.printable("the crop's name", crop, MAX_NAME);
        Require.printable("the family's name", family, MAX_NAME);
        Require.printable("the input form's name", extractor, MAX_NAME);
        Require.within("the number of classes", classes.size(), 1, MAX_CLASSES);
        classes.forEach(label -> Require.printable("a class name", label, MAX_NAME));
        Require.that(Set.copyOf(classes).size() == classes.size(), "two classes have the same name");
        notes.forEach((label, note) -> Require.printable("the note on " + label, note, MAX_NOTE));
        Require.that(classes.containsAll(notes.keySet()), "a note is on no class");
        Require.that(classes.containsAll(healthy), "a healthy class is not among the classes");
        Require.that(classes.containsAll(urgency.keySet()), "an urgency is of no class");
        Require.that(!urgency.containsValue(Urgency.UNSTATED), "an urgency is not stated");
        Require.that(Collections.disjoint(healthy, urgency.keySet()), "a healthy class cannot have an urgency");
    }

    public ModelMetadata(
            String name,
            String crop,
            String family,
            String extractor,
            List<String> classes,
            Map<String, String> notes,
            Set<String> healthy) {
        this(name, crop, family, extractor, classes, notes, healthy, Map.of());
    }

    public ModelMetadata(String name, String crop, String family, String extractor, List<String> classes) {
        this(
                name,
                crop,
                family,
                extractor,
                classes,
                Map.of(),
                classes.stream().filter(ModelMetadata::soundsHealthy).collect(Collectors.toSet()));
    }

    public Urgency urgencyOf(String className) {
        return urgency.getOrDefault(className, Urgency.UNSTATED);
    }

    /** Guesses from a class's name, such as {@code normal} or {@code Tomato___healthy}, where no labels file says. */
    public static boolean soundsHealthy(String label) {
        return HEALTHY_WORD.matcher(label).find();
    }
}
