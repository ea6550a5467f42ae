/**
 * CKKS, after Cheon, Kim, Kim and Song, "Homomorphic Encryption for Arithmetic of Approximate Numbers" (2017). It is
 * secure against a semi-honest adversary only. It gives no circuit privacy with a proved bound. {@code docs/encoder.md}
 * has the parameters.
 */
package leafveil.crypto.ckks;
