/** Finds photos, their classes and their splits in folders. */
package leafveil.images.folders;
