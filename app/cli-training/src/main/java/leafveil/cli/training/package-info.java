/** The commands that make models. */
package leafveil.cli.training;
