/** One whole inference, recorded step by step. */
package leafveil.classroom.trace;
