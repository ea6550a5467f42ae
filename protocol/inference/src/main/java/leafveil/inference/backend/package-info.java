/**
 * The circuits between the linear maps, from shares of a stage's sums to shares of its activations, or to the answer. A
 * {@link leafveil.inference.backend.Schedule} lists them, and either back end runs them: garbled, or on XOR shares.
 */
package leafveil.inference.backend;
