/**
 * CKKS, by Cheon, Kim, Kim and Song: approximate arithmetic on encrypted vectors of real numbers. It stands on the
 * primes and the transform of {@link leafveil.crypto.rlwe}. {@code docs/encoder.md} has the parameters.
 */
package leafveil.crypto.ckks;
