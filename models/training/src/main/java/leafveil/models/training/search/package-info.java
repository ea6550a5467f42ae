/** Searches for the best design within a budget of ReLUs. */
package leafveil.models.training.search;
