package leafveil.client;

import java.io.IOException;
import java.nio.file.Path;
import leafveil.images.PhotoReader;
import leafveil.images.Picture;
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

    record Drawn(DrawnLeaf leaf) implements PhotoSource {
        private static final int SIDE = 384;

        @Override
        public Picture read() {
            return leaf.draw(SIDE);
        }
    }
}
