/** What the pages share, and the work that goes on behind them. Its properties change on the UI thread only. */
package leafveil.desktop.work;
