/** Files for other programs: tables for a spreadsheet, and a report to print. */
package leafveil.records.export;
