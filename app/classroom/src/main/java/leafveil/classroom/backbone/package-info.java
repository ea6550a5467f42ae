/** The public half of the default model, beside its private half. */
package leafveil.classroom.backbone;
