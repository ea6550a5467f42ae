/** From photos to a model file, on the backbone or on the leaf grid. No other module sees DJL. */
package leafveil.models.training;
