/** The command line. */
package leafveil.cli;
