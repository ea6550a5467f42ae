/** The records, the user's edits, their counts by field, and the waiting photos, in SQLite. */
package leafveil.records.history;
