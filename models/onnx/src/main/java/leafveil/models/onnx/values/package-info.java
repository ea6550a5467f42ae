/** What flows along a graph's edges while it is lowered. */
package leafveil.models.onnx.values;
