/** Trains a polynomial transformer encoder, after Zampedroni's thesis, and folds its layers. */
package leafveil.models.training.encoder;
