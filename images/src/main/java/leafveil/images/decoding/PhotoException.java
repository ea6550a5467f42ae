package leafveil.images.decoding;

import java.io.IOException;

/** A photo that cannot be read. The message gives the cause in a user's words, without the file's name. */
public final class PhotoException extends IOException {
    PhotoException(String cause) {
        super(cause);
    }

    /** For an intact file in a format that has no decoder here. */
    static PhotoException unread(String form) {
        return new PhotoException("this is " + form + ", which Leafveil does not read; export it as JPEG or PNG");
    }
}
