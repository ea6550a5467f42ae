/** A polynomial transformer encoder with its layers fused. Its steps are written once, for any {@link leafveil.models.weights.encoder.MatrixArithmetic}. */
package leafveil.models.weights.encoder;
