/**
 * GMW, after Goldreich, Micali and Wigderson, "How to Play Any Mental Game" (1987), on random OTs. It is secure against
 * a semi-honest adversary only.
 *
 * <p>{@link leafveil.crypto.gmw.GmwGates} compiles a circuit into one program for each party. {@link
 * leafveil.crypto.gmw.GmwPreprocessing} is the offline phase, and {@link leafveil.crypto.gmw.Gmw} runs a program on a
 * whole batch, 64 lanes to a word.
 */
package leafveil.crypto.gmw;
