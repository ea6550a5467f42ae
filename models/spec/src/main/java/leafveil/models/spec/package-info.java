/** The public spec of a model: all that both parties know of it. Nothing here holds a weight. */
package leafveil.models.spec;
