package leafveil.classroom.course;

import java.util.List;

/**
 * An integer that the viewer can set.
 *
 * @param options a name for each value from 0, or none for a slider
 */
public record Dial(String name, int least, int most, int value, List<String> options) {
    public static Dial slider(String name, int least, int most, int value) {
        return new Dial(name, least, most, value, List.of());
    }

    public static Dial of(String name, List<String> options, int value) {
        return new Dial(name, 0, options.size() - 1, value, options);
    }
}
