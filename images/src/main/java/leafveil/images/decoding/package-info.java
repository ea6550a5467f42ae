/** From a photo file to an upright sRGB picture. */
package leafveil.images.decoding;
