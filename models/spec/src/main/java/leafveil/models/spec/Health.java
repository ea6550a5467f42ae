package leafveil.models.spec;

/** What a class says of a leaf. */
public enum Health {
    HEALTHY,
    SICK,
    /** The model names no healthy class for the crop, so any of its classes may be that one. */
    UNKNOWN
}
