/**
 * Symmetric primitives and bit packing. The hash follows Guo, Katz, Wang and Yu, "Efficient and Secure Multiparty
 * Computation from Fixed-Key Block Ciphers" (2020), and treats AES as a random permutation. All of this module
 * withstands a semi-honest adversary: one who follows the protocol and reads what it receives.
 */
package leafveil.crypto;
