package leafveil.images.input;

import leafveil.images.PhotoRegion;

/**
 * What an extractor made of a photo.
 *
 * @param values bytes, channel by channel and then row by row
 * @param region the part of the photo that their grid covers
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Features(int[] values, PhotoRegion region) {}
