/** The user's data folder. */
package leafveil.common;
