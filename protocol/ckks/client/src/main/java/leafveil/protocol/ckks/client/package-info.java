/** The client of {@link leafveil.protocol.ckks}, whose input stays private from a semi-honest server. */
package leafveil.protocol.ckks.client;
