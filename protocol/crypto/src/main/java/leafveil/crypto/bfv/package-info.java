/**
 * BFV for messages modulo a power of two, with plaintext products only, after Fan and Vercauteren, "Somewhat Practical
 * Fully Homomorphic Encryption" (2012). Replies are sanitised by noise flooding. It is secure against a semi-honest
 * adversary only. {@code docs/protocol.md} works out the noise budget.
 */
package leafveil.crypto.bfv;
