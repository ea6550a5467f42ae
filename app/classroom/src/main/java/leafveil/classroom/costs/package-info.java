/** Measured costs of activations, models and protocols. */
package leafveil.classroom.costs;
