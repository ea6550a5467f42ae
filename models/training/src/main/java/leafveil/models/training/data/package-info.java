/** From folders of photos to the batches that a network learns from. */
package leafveil.models.training.data;
