package leafveil.io;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the small text files that users write. */
public final class TextFile {

    private TextFile() {}

    public static String read(Path file) throws IOException {
        return read(file, 1);
    }

    public static String read(Path file, int mostMebibytes) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException(file + " is not a file");
        }
        if (Files.size(file) > (long) mostMebibytes << 20) {
            throw new IOException(file + " is larger than the " + mostMebibytes + " MiB that such a file may be");
        }
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new IOException(file + " is not UTF-8 text; save it as UTF-8", e);
        }
    }
}
