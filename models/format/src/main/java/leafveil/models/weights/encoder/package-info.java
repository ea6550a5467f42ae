/** A polynomial transformer encoder with its layers folded. Its steps are written once, for any {@link leafveil.models.weights.encoder.Arithmetic}. */
package leafveil.models.weights.encoder;
