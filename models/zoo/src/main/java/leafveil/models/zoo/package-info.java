/** The shipped models. */
package leafveil.models.zoo;
