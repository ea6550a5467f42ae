package leafveil.models.backbone;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import leafveil.io.Progress;
import leafveil.io.Sha256;

/** A file at a model hub, pinned by its size and its SHA-256. */
record PinnedFile(String path, long bytes, String sha256) {
    private static final int TIMEOUT_MILLIS = 60_000;
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int MEGABYTE = 1_000_000;

    /** Leaves the whole, checked file at {@code target}, or throws. */
    void download(String hub, Path target, Progress progress) throws IOException {
        String host = hub;
        try (OutputStream out = Files.newOutputStream(target)) {
            URI address = URI.create(hub.replaceFirst("/*$", "/") + path);
            // The address may hold a password.
            host = address.getHost();
            URLConnection connection = address.toURL().openConnection();
            connection.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            try (InputStream in = connection.getInputStream()) {
                int total = (int) Math.ceilDiv(bytes, MEGABYTE);
                for (int done = 1; done <= total; done++) {
                    out.write(in.readNBytes(MEGABYTE));
                    progress.advanced("Downloading the backbone, in MB", done, total);
                }
            }
        } catch (IllegalArgumentException e) {
            throw new IOException("HF_ENDPOINT is not an address that starts with https:// or http://", e);
        } catch (IOException e) {
            String cause = switch (e) {
                case UnknownHostException _ -> "its name cannot be looked up";
                case FileNotFoundException _ -> "it does not have the file";
                default -> e.getMessage();
            };
            throw new IOException("cannot download the backbone from " + host + ": " + cause, e);
        }
        check(target, "the download from " + host);
    }

    void check(Path file, String description) throws IOException {
        if (Files.size(file) != bytes) {
            throw new IOException(String.format(
                    Locale.ROOT,
                    "%s has %,d bytes, and the backbone's weights have %,d",
                    description,
                    Files.size(file),
                    bytes));
        }
        if (!Sha256.hexOf(file).equals(sha256)) {
            throw new IOException(description + " is damaged or another file: its SHA-256 is not " + sha256);
        }
    }
}
