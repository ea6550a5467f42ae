/** From a trained float network to an integer model: fuses its linear layers into stages, and quantises those. */
package leafveil.models.compiler;
