/** Reads an ONNX file's graph, tensors and input. */
package leafveil.models.onnx.graph;
