/** File helpers and progress reports, for every module. */
package leafveil.io;
