/** Where a photo comes from. */
package leafveil.records.photos;
