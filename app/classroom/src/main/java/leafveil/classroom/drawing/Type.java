package leafveil.classroom.drawing;

/** A size and weight of type, in a {@link Drawing}'s units. */
public enum Type {
    HEX(14, false, true),
    TAG(22, true, true),
    SMALL(17, false, false),
    BODY(21, false, false),
    STRONG(21, true, false),
    TITLE(26, true, false),
    FIGURE(40, true, false);

    public final int size;
    public final boolean bold;
    public final boolean monospaced;

    Type(int size, boolean bold, boolean monospaced) {
        this.size = size;
        this.bold = bold;
        this.monospaced = monospaced;
    }
}
