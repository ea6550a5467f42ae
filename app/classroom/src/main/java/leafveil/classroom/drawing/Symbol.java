package leafveil.classroom.drawing;

/** What an icon shows. */
public enum Symbol {
    FARMER,
    COMPANY,
    LOCK,
    KEY,
    TABLE,
    DICE,
    RIGHT,
    WRONG,
    EYE,
    SHIELD
}
