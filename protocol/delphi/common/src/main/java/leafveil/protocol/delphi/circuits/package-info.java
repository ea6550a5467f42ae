/**
 * The circuits between the linear maps, from shares of a stage's sums to shares of its activations, or to the output. A
 * {@link leafveil.protocol.delphi.circuits.Schedule} lists them, and either back end runs them: garbled, or under GMW.
 */
package leafveil.protocol.delphi.circuits;
