package leafveil.records.photos;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import leafveil.io.AtomicFile;

/** Real tomato leaves from PlantVillage, fetched from their publisher only when the user asks. No model trained on them. */
public final class SamplePhotos {
    public static final URI PUBLISHER = URI.create(
            "https://raw.githubusercontent.com/spMohanty/PlantVillage-Dataset/40789680ba2e6382608dba47b397688fcbd0d04a/");

    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final int MAX_BYTES = 2 << 20;

    /** A photo's class, and its path at the publisher. */
    public record Sample(String label, String path) {}

    private final URI publisher;
    private final Path folder;

    public SamplePhotos(URI publisher, Path folder) {
        this.publisher = publisher;
        this.folder = folder;
    }

    public static List<Sample> all() throws IOException {
        try (InputStream in = Objects.requireNonNull(SamplePhotos.class.getResourceAsStream("samples.properties"))) {
            var paths = new Properties();
            paths.load(in);
            return paths.stringPropertyNames().stream()
                    .sorted()
                    .map(label -> new Sample(label, paths.getProperty(label)))
                    .toList();
        }
    }

    /** The sample's file, which is downloaded unless it is here already. */
    public Path fetch(Sample sample) throws IOException {
        Path file = Files.createDirectories(folder).resolve("PlantVillage " + sample.label + ".jpg");
        if (!Files.exists(file)) {
            AtomicFile.write(file, download(sample));
        }
        return file;
    }

    private byte[] download(Sample sample) throws IOException {
        var connection =
                publisher.resolve(sample.path.replace(" ", "%20")).toURL().openConnection();
        connection.setConnectTimeout((int) TIMEOUT.toMillis());
        connection.setReadTimeout((int) TIMEOUT.toMillis());
        byte[] bytes;
        try (InputStream in = connection.getInputStream()) {
            bytes = in.readNBytes(MAX_BYTES);
        } catch (FileNotFoundException e) {
            throw new IOException(publisher.getHost() + " no longer has the photo of " + sample.label, e);
        } catch (IOException e) {
            throw new IOException("cannot download from " + publisher.getHost() + "; check your connection", e);
        }
        // A hotspot's sign-in page, or half a file, must not be kept as a sample.
        if (bytes.length < 2
                || bytes.length < connection.getContentLengthLong()
                || ByteBuffer.wrap(bytes).getShort() != (short) 0xFFD8) {
            throw new IOException(publisher.getHost() + " did not send a whole photo; check your connection");
        }
        return bytes;
    }
}
