/** The TLS listener, admission control, and the embedded server. */
package leafveil.server;
