package leafveil.models.weights.encoder;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UTFDataFormatException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import leafveil.io.AtomicFile;
import leafveil.models.spec.Require;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.models.spec.encoder.PatchTokens;

/** The versioned file that holds an encoder. The layout is in {@code docs/formats.md}. */
public final class EncoderFile {
    public static final String EXTENSION = ".leafencoder";

    private static final int VERSION = 3;

    private EncoderFile() {}

    public static void write(Encoder encoder, Path file) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(new GZIPOutputStream(bytes))) {
            out.writeInt(VERSION);
            encoder.spec().writeTo(out);
            write(out, encoder.embedding());
            for (Encoder.Block block : encoder.blocks()) {
                write(out, block.query(), block.value());
                write(out, new double[][] {
                    block.shifts().stream().mapToDouble(shift -> shift).toArray()
                });
                write(out, block.output(), block.expand(), block.contract());
            }
            write(out, encoder.classifier());
        }
        AtomicFile.write(file, bytes.toByteArray());
    }

    /** A failure's message starts with {@code name} and gives the cause. */
    public static Encoder read(InputStream file, String name) throws IOException {
        try (var in = new DataInputStream(new BufferedInputStream(new GZIPInputStream(file)))) {
            int version = in.readInt();
            Require.that(
                    version >= 1 && version <= VERSION,
                    "it has format " + version + ", and this Leafveil reads formats 1 to " + VERSION);
            Encoder encoder = read(in, CkksModelSpec.read(in, version >= 2));
            Require.that(in.read() < 0, "it holds more weights than its plan needs");
            return encoder;
        } catch (ZipException | EOFException | UTFDataFormatException e) {
            throw new IOException(name + " is damaged, cut short or no encoder", e);
        } catch (IllegalArgumentException e) {
            throw new IOException(name + " is not a valid encoder: " + e.getMessage(), e);
        }
    }

    private static Encoder read(DataInputStream in, CkksModelSpec spec) throws IOException {
        int width = spec.width();
        Dense embedding = dense(in, PatchTokens.FEATURES, width);
        List<Encoder.Block> blocks = new ArrayList<>();
        while (blocks.size() < spec.blocks()) {
            blocks.add(new Encoder.Block(
                    dense(in, width, width),
                    dense(in, width, width),
                    Arrays.stream(matrix(in, 1, spec.heads())[0]).boxed().toList(),
                    dense(in, width, width),
                    dense(in, width, spec.hidden()),
                    dense(in, spec.hidden(), width)));
        }
        return new Encoder(
                spec,
                embedding,
                blocks,
                dense(in, width, spec.metadata().classes().size()));
    }

    private static Dense dense(DataInputStream in, int inputs, int outputs) throws IOException {
        return new Dense(matrix(in, inputs, outputs), matrix(in, PatchTokens.COUNT, outputs));
    }

    private static double[][] matrix(DataInputStream in, int rows, int columns) throws IOException {
        double[][] matrix = new double[rows][columns];
        for (double[] row : matrix) {
            for (int column = 0; column < columns; column++) {
                row[column] = in.readFloat();
                Require.that(Double.isFinite(row[column]), "a weight is not a finite number");
            }
        }
        return matrix;
    }

    private static void write(DataOutputStream out, Dense... layers) throws IOException {
        for (Dense layer : layers) {
            write(out, layer.weights());
            write(out, layer.biases());
        }
    }

    private static void write(DataOutputStream out, double[][] matrix) throws IOException {
        for (double[] row : matrix) {
            for (double value : row) {
                out.writeFloat((float) value);
            }
        }
    }
}
