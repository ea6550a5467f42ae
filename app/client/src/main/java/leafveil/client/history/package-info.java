/** What the user keeps: results and waiting photos in SQLite, and their exports. */
package leafveil.client.history;
