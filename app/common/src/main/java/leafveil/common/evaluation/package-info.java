/** Measures a model on labelled photos. */
package leafveil.common.evaluation;
