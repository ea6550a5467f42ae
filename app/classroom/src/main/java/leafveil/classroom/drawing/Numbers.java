package leafveil.classroom.drawing;

import leafveil.common.wording.Formats;

/** Integers as the classroom writes them. */
public final class Numbers {
    private Numbers() {}

    /** With grouped thousands and a true minus sign. */
    public static String of(long number) {
        return Formats.count(number).replace('-', '−');
    }
}
