/** Text, JSON and progress bars. */
package leafveil.cli.output;
