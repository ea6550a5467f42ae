/**
 * RNS polynomial arithmetic modulo x^n + 1, for BFV and CKKS alike, after Cheon, Han, Kim, Kim and Song, "A Full RNS
 * Variant of Approximate Homomorphic Encryption" (2018). It faces no adversary itself, and is not hardened against side
 * channels.
 */
package leafveil.crypto.ring;
