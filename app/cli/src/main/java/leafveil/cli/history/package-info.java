/** The commands on the records that the window keeps too. */
package leafveil.cli.history;
