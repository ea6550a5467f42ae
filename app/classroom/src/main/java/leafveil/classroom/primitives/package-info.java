/** Secret sharing, BFV, OT and garbling, one value at a time. */
package leafveil.classroom.primitives;
