/** The scores of a model on the backbone: a linear probe, the cells' share, classes for the unknown, and calibration. */
package leafveil.models.training.head;
