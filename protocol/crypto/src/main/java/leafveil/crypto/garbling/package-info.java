/**
 * Garbled circuits with free XOR, after Zahur, Rosulek and Evans, "Two Halves Make a Whole" (2015), with the
 * authenticated shares of Chandran, Gupta, Obbattu and Shah, "SIMC" (2022). It withstands a malicious evaluator, and a
 * semi-honest garbler.
 *
 * <p>A circuit runs on a whole batch of lanes at once. A wire is an array with one 128-bit label for each lane, low word
 * first. A label's lowest bit is its colour (point-and-permute).
 */
package leafveil.crypto.garbling;
