package leafveil.models.spec;

/** Checks on plans, which arrive from files and from the network. */
public final class Require {
    private Require() {}

    public static void that(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    public static void within(String name, long value, long least, long most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(name + " is " + value + ", outside " + least + " to " + most);
        }
    }

    /** Names are printed in terminals, so they may not carry escape sequences or line breaks. */
    static void printable(String name, String text, int maxLength) {
        within("the length of " + name, text.length(), 1, maxLength);
        that(text.chars().noneMatch(Character::isISOControl), name + " holds a control character");
    }

    static void input(int[] values, Shape shape) {
        within("the input's size", values.length, shape.size(), shape.size());
        for (int value : values) {
            within("an input value", value, 0, Plan.INPUT_MAX);
        }
    }
}
