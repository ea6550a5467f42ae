package leafveil.models.training.learning;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import leafveil.models.AtomicFile;

/**
 * The file from which an interrupted run goes on.
 *
 * @param fingerprint stands for the settings and photos that led to the state
 */
record Checkpoint(Path file, int fingerprint, List<float[]> state) {
    private static final int VERSION = 2;
    private static final int HEADER_BYTES = 3 * Integer.BYTES;

    void save(int epochsDone) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(size());
        var floats =
                bytes.putInt(VERSION).putInt(fingerprint).putInt(epochsDone).asFloatBuffer();
        state.forEach(floats::put);
        AtomicFile.write(file, bytes.array());
    }

    /** Loads the state and returns the number of epochs done. */
    int load() throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        if (bytes.limit() != size() || bytes.getInt() != VERSION || bytes.getInt() != fingerprint) {
            throw new IOException(file + " is from a run with other settings, other photos or another version of"
                    + " Leafveil; delete it, or choose another output file");
        }
        int epochsDone = bytes.getInt();
        var floats = bytes.asFloatBuffer();
        state.forEach(floats::get);
        return epochsDone;
    }

    private int size() {
        return HEADER_BYTES
                + state.stream().mapToInt(array -> array.length * Float.BYTES).sum();
    }
}
