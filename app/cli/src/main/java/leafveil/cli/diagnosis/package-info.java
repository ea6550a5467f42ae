/** The commands of a field user. */
package leafveil.cli.diagnosis;
