/** Lowers each ONNX operator into stages. */
package leafveil.models.onnx.operators;
