/** What is public of a polynomial transformer encoder, which runs under homomorphic encryption alone. */
package leafveil.models.spec.encoder;
