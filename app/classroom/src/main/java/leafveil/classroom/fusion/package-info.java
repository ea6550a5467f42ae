/** A stage before and after its linear layers are fused. */
package leafveil.classroom.fusion;
