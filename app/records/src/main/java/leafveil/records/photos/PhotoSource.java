package leafveil.records.photos;

import java.io.IOException;
import java.nio.file.Path;
import leafveil.images.PhotoRegion;
import leafveil.images.Picture;
import leafveil.images.decoding.PhotoReader;
import leafveil.images.drawn.DrawnLeaf;

/** Where a picture comes from. */
public sealed interface PhotoSource {
    Picture read() throws IOException;

    record File(Path path) implements PhotoSource {
        @Override
        public Picture read() throws IOException {
            return PhotoReader.read(path);
        }
    }

    record Pasted(Picture picture) implements PhotoSource {
        @Override
        public Picture read() {
            return picture;
        }
    }

    /** The part of a photo that the user drew a box around. */
    record Boxed(PhotoSource whole, PhotoRegion box) implements PhotoSource {
        @Override
        public Picture read() throws IOException {
            return whole.read().part(box);
        }
    }

    record Drawn(DrawnLeaf leaf) implements PhotoSource {
        private static final int SIDE = 384;

        @Override
        public Picture read() {
            return leaf.draw(SIDE);
        }
    }
}
