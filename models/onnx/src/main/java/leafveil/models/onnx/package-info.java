/** From an ONNX network to an integer model. The operators that it takes are in {@code docs/import.md}. */
package leafveil.models.onnx;
