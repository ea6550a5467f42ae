/**
 * A transformer encoder under CKKS alone. Read {@link leafveil.inference.encoder.EncoderClient} beside
 * {@link leafveil.inference.encoder.EncoderServer}; {@code docs/encoder.md} tells the same story in words.
 */
package leafveil.inference.encoder;
