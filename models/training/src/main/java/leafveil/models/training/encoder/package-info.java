/** Trains a polynomial transformer encoder, after Zampedroni's thesis, and fuses its layers. */
package leafveil.models.training.encoder;
