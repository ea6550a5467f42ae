/**
 * Boolean circuits, each written once against {@link leafveil.crypto.circuit.Gates}. The adder with one AND gate a bit
 * follows Kolesnikov, Sadeghi and Schneider, "Improved Garbled Circuit Building Blocks" (2009). A circuit is public,
 * and is as secure as the back end that runs it.
 */
package leafveil.crypto.circuit;
