/** Gradient descent on DJL, for training and for search. */
package leafveil.models.training.learning;
