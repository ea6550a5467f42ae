/** Pictures and colours. */
package leafveil.images;
