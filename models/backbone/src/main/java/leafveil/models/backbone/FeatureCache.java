package leafveil.models.backbone;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import leafveil.images.Picture;
import leafveil.io.PrivateFolder;
import leafveil.io.Sha256;

/** Features on disk, each under the hash of the pixels that it came from. A lost or damaged one is computed again. */
record FeatureCache(Path folder) {
    byte[] get(Picture picture, Supplier<byte[]> compute) {
        ByteBuffer pixels = ByteBuffer.allocate(picture.width() * picture.height() * Integer.BYTES);
        pixels.asIntBuffer().put(picture.toArgb());
        String key = HexFormat.of().formatHex(Sha256.of(Backbone.NAME.getBytes(UTF_8), pixels.array()));
        Path file = folder.resolve(key.substring(0, 2), key);
        return read(file).orElseGet(() -> written(file, compute.get()));
    }

    private static Optional<byte[]> read(Path file) {
        try {
            byte[] stored = Files.readAllBytes(file);
            byte[] features = Arrays.copyOf(stored, BackboneFeatures.SHAPE.size());
            return Optional.of(features).filter(_ -> Arrays.equals(stored, withChecksum(features)));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private byte[] written(Path file, byte[] features) {
        try {
            PrivateFolder.create(folder);
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Files.write(file, withChecksum(features));
        } catch (IOException _) {
            // The cache only saves time.
        }
        return features;
    }

    private static byte[] withChecksum(byte[] features) {
        return ByteBuffer.allocate(features.length + Sha256.BYTES)
                .put(features)
                .put(Sha256.of(features))
                .array();
    }
}
