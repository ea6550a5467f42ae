/** The last step: one circuit turns shares of the scores and of all classes' maps into the answer that is released. */
package leafveil.inference.release;
