/** Time, bytes and round trips, measured by a decorator on the channel. */
package leafveil.protocol.api.cost;
