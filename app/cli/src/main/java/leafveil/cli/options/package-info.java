/** Options that several commands share. */
package leafveil.cli.options;
