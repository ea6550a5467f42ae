/** The commands of a server's operator. */
package leafveil.cli.server;
