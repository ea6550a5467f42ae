package leafveil.images.decoding;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import javax.imageio.stream.ImageInputStreamImpl;

/** An input stream of selected ranges of a file and then a suffix, so that a decoder never meets the other parts. */
final class SplicedFile extends ImageInputStreamImpl {
    private final FileChannel file;

    /** For each run's start in the stream, its start in the file. */
    private final NavigableMap<Long, Long> runs = new TreeMap<>();

    private long runBytes;
    private long endInFile = -1;
    private byte[] suffix = new byte[0];

    SplicedFile(FileChannel file) {
        this.file = file;
    }

    SplicedFile add(long from, long to) {
        if (from != endInFile) {
            runs.put(runBytes, from);
        }
        runBytes += to - from;
        endInFile = to;
        return this;
    }

    SplicedFile endWith(byte[] bytes) {
        suffix = bytes.clone();
        return this;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 1 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int count) throws IOException {
        bitOffset = 0;
        int done = 0;
        while (done < count && streamPos < length()) {
            int read = readRun(ByteBuffer.wrap(bytes, offset + done, count - done));
            if (read < 0) {
                break;
            }
            done += read;
            streamPos += read;
        }
        return done == 0 && count > 0 ? -1 : done;
    }

    private int readRun(ByteBuffer into) throws IOException {
        if (streamPos >= runBytes) {
            int count = (int) Math.min(into.remaining(), length() - streamPos);
            into.put(suffix, (int) (streamPos - runBytes), count);
            return count;
        }
        var run = Objects.requireNonNull(runs.floorEntry(streamPos));
        long left = Objects.requireNonNullElse(runs.higherKey(streamPos), runBytes) - streamPos;
        return file.read(
                into.limit(into.position() + (int) Math.min(into.remaining(), left)),
                run.getValue() + streamPos - run.getKey());
    }

    @Override
    public long length() {
        return runBytes + suffix.length;
    }
}
