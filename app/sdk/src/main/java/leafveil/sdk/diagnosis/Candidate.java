package leafveil.sdk.diagnosis;

/**
 * An ailment that a leaf may have.
 *
 * @param signs how to tell it from the others, in the words of the model's owner; or nothing
 */
public record Candidate(String crop, String label, double probability, String signs) {
    /** The first part of a note, without its heading. */
    static String signsIn(String note) {
        return Diagnosis.partsOf(note).getFirst().replaceFirst("^Signs: ", "");
    }
}
