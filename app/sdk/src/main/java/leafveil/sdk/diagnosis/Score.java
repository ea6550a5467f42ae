package leafveil.sdk.diagnosis;

/** How likely the model finds one class. */
public record Score(String label, double probability) {}
