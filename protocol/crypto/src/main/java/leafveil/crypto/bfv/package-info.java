/**
 * BFV for messages modulo a power of two, with plaintext products only, after Fan and Vercauteren, "Somewhat Practical
 * Fully Homomorphic Encryption" (2012). The plaintexts stay secret from a malicious key owner, and the messages from a
 * semi-honest evaluator. {@code docs/protocol.md} works out the noise budget.
 */
package leafveil.crypto.bfv;
