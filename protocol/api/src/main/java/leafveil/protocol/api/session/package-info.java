/** What precedes any protocol: the invite, the handshake, requests and the link probe. */
package leafveil.protocol.api.session;
