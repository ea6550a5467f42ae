/**
 * The server of {@link leafveil.protocol.ckks}. Its weights are hidden from a semi-honest client by a measured margin,
 * not a proved one.
 */
package leafveil.protocol.ckks.server;
