/** Prepared statements, for the history and the server. */
package leafveil.sql;
