/** The owner's secret: integer weights, their file, and running them in the clear. No client code may reach this. */
package leafveil.models.weights;
