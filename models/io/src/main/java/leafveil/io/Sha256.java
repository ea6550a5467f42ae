package leafveil.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** SHA-256. */
public final class Sha256 {
    public static final int BYTES = 32;

    private Sha256() {}

    /** The digest of the parts' concatenation. */
    public static byte[] of(byte[]... parts) {
        MessageDigest digest = start();
        Arrays.stream(parts).forEach(digest::update);
        return digest.digest();
    }

    public static String hexOf(Path file) throws IOException {
        try (var in = new DigestInputStream(Files.newInputStream(file), start())) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        }
    }

    private static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
