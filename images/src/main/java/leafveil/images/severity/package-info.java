/** Disease severity: the share of a single leaf that lesions cover, by fixed rules on its colours. */
package leafveil.images.severity;
