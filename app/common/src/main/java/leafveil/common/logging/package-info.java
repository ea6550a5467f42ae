/** Logback's set-up, and the log formats. */
package leafveil.common.logging;
