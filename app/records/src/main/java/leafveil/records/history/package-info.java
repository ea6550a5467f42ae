/** Results and waiting photos, in SQLite. */
package leafveil.records.history;
