/** The labels files that name a model's classes. */
package leafveil.models.spec.labels;
