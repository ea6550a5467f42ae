/** The commands eval and bench. */
package leafveil.cli.measurement;
