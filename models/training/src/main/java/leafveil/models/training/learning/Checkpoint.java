package leafveil.models.training.learning;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import leafveil.io.AtomicFile;

/**
 * The file from which an interrupted run goes on.
 *
 * @param fingerprint stands for the settings and photos that led to the state
 */
record Checkpoint(Path file, int fingerprint, List<float[]> state) {
    private static final int VERSION = 3;
    private static final int HEADER_BYTES = 3 * Integer.BYTES;

    void save(int epochsDone) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(size());
        var floats =
                bytes.putInt(VERSION).putInt(fingerprint).putInt(epochsDone).asFloatBuffer();
        state.forEach(floats::put);
        AtomicFile.write(
                file,
                bytes.putInt(size() - Integer.BYTES, checksum(bytes.array())).array());
    }

    /** Loads the state and returns the number of epochs done. */
    int load() throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        if (bytes.limit() < HEADER_BYTES || bytes.getInt(bytes.limit() - Integer.BYTES) != checksum(bytes.array())) {
            throw new IOException(
                    file + " is damaged, or from another version of Leafveil; delete it to start the run again");
        }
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
                + Integer.BYTES
                + state.stream().mapToInt(array -> array.length * Float.BYTES).sum();
    }

    /** Of all but the last four bytes, which hold it. */
    private static int checksum(byte[] bytes) {
        var checksum = new CRC32C();
        checksum.update(bytes, 0, bytes.length - Integer.BYTES);
        return (int) checksum.getValue();
    }
}
