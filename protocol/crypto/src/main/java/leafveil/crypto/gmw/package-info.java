/**
 * Circuits on XOR shares, after Goldreich, Micali and Wigderson. {@link leafveil.crypto.gmw.SharedGates} is the protocol:
 * it splits a circuit into one script for each party. {@link leafveil.crypto.gmw.Pads} is the offline phase, and
 * {@link leafveil.crypto.gmw.Gmw} runs a script on a whole batch, 64 lanes to a word.
 */
package leafveil.crypto.gmw;
