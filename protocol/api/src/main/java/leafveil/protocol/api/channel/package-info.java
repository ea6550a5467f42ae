/** Framed messages between the two parties, each tagged with its step. */
package leafveil.protocol.api.channel;
