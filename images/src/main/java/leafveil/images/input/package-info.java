/** From a photo and its leaf to the bytes that a model is given. All of it is fixed and public. */
package leafveil.images.input;
