package leafveil.desktop.work;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import leafveil.images.Picture;

/** Reads photos for whoever needs them, so that a diagnosis, its preview and its thumbnail share one decoding. */
public final class PictureCache {
    private static final int KEPT = 6;

    private final SequencedMap<Photo, FutureTask<Picture>> recent = new LinkedHashMap<>();

    /** Not for the UI thread. */
    public Picture of(Photo photo) throws IOException {
        FutureTask<Picture> reading = readingOf(photo);
        reading.run();
        try {
            return reading.get();
        } catch (ExecutionException | InterruptedException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    private synchronized FutureTask<Picture> readingOf(Photo photo) {
        FutureTask<Picture> reading =
                Objects.requireNonNullElseGet(recent.get(photo), () -> new FutureTask<>(photo.capture.source()::read));
        recent.putLast(photo, reading);
        if (recent.size() > KEPT) {
            recent.pollFirstEntry();
        }
        return reading;
    }
}
