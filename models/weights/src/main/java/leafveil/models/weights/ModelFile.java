package leafveil.models.weights;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import leafveil.io.AtomicFile;
import leafveil.io.Sha256;
import leafveil.models.spec.Plan;
import leafveil.models.spec.PlanCodec;
import leafveil.models.spec.Stage;

/** The versioned, checksummed file that holds a model. The layout is in {@code docs/formats.md}. */
public final class ModelFile {
    public static final String EXTENSION = ".leafmodel";
    private static final int VERSION = PlanCodec.VERSION;
    private static final int OLDEST_VERSION = 2;
    private static final byte[] MAGIC = "LEAFVEIL".getBytes(US_ASCII);

    private static final int MAX_BYTES = 256 << 20;

    private ModelFile() {}

    public static void write(Model model, Path file) throws IOException {
        AtomicFile.write(file, encode(model));
    }

    public static Model read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        }
    }

    /** Reads a model; a failure's message starts with {@code name} and gives the cause. */
    public static Model read(InputStream in, String name) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(in.readNBytes(MAGIC.length + Integer.BYTES));
        if (header.limit() < MAGIC.length + Integer.BYTES
                || !header.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC))) {
            throw new IOException(name + " is not a Leafveil model file");
        }
        int version = header.getInt(MAGIC.length);
        if (version < OLDEST_VERSION || version > VERSION) {
            throw new IOException(name + " has model format " + version + ", and this Leafveil reads formats "
                    + OLDEST_VERSION + " to " + VERSION);
        }
        byte[] checksum = in.readNBytes(Sha256.BYTES);
        byte[] body;
        try (InputStream rest = new InflaterInputStream(in)) {
            body = rest.readNBytes(MAX_BYTES + 1);
        } catch (ZipException | EOFException e) {
            throw new IOException(name + " is damaged or cut short", e);
        }
        if (body.length > MAX_BYTES) {
            throw new IOException(name + " is larger than the " + (MAX_BYTES >> 20) + " MiB that a model may be");
        }
        if (!Arrays.equals(checksum, Sha256.of(body))) {
            throw new IOException(name + " is damaged: its checksum does not match its contents");
        }
        try {
            return decodeBody(ByteBuffer.wrap(body), version);
        } catch (IllegalArgumentException e) {
            throw new IOException(name + " is not a valid model: " + e.getMessage(), e);
        } catch (BufferUnderflowException e) {
            throw new IOException(name + " is not a valid model: it is cut short", e);
        }
    }

    public static byte[] encode(Model model) throws IOException {
        byte[] body = encodeBody(model);
        var file = new ByteArrayOutputStream();
        file.write(ByteBuffer.allocate(MAGIC.length + Integer.BYTES)
                .put(MAGIC)
                .putInt(VERSION)
                .array());
        file.write(Sha256.of(body));
        try (var deflating = new DeflaterOutputStream(file)) {
            deflating.write(body);
        }
        return file.toByteArray();
    }

    /** Tells a model from any other. */
    public static byte[] checksum(Model model) {
        return Sha256.of(encodeBody(model));
    }

    private static byte[] encodeBody(Model model) {
        byte[] plan = PlanCodec.encode(model.plan());
        List<Stage> stages = model.plan().stages();
        int weightBytes = IntStream.range(0, stages.size())
                .map(i -> Integer.BYTES
                        + (int) bytesOf(stages.get(i), model.weights(i).biasesPerChannel()))
                .sum();
        ByteBuffer body = ByteBuffer.allocate(Integer.BYTES + plan.length + weightBytes);
        body.putInt(plan.length).put(plan);
        for (int index = 0; index < stages.size(); index++) {
            Weights weights = model.weights(index);
            body.putInt(weights.biasesPerChannel());
            for (int channel = 0; channel < weights.channels(); channel++) {
                for (int position = 0; position < weights.biasesPerChannel(); position++) {
                    body.putInt(weights.bias(channel, position));
                }
                for (int weight : weights.filter(channel)) {
                    body.putShort((short) weight);
                }
            }
        }
        return body.array();
    }

    private static Model decodeBody(ByteBuffer body, int version) {
        int planLength = body.getInt();
        if (planLength < 0 || planLength > body.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] encodedPlan = new byte[planLength];
        body.get(encodedPlan);
        Plan plan = PlanCodec.decode(encodedPlan, version);
        List<Weights> weights = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            weights.add(decodeWeights(body, stage, body.getInt()));
        }
        if (body.hasRemaining()) {
            throw new IllegalArgumentException("it holds more weights than its plan needs");
        }
        return new Model(plan, weights);
    }

    private static Weights decodeWeights(ByteBuffer body, Stage stage, int biasesPerChannel) {
        if (biasesPerChannel < 1 || body.remaining() < bytesOf(stage, biasesPerChannel)) {
            throw new IllegalArgumentException("it does not hold as many weights as its plan needs");
        }
        int[][] filters = new int[stage.channels()][stage.taps()];
        int[] biases = new int[stage.channels() * biasesPerChannel];
        short[] stored = new short[stage.taps()];
        for (int channel = 0; channel < filters.length; channel++) {
            for (int position = 0; position < biasesPerChannel; position++) {
                biases[channel * biasesPerChannel + position] = body.getInt();
            }
            body.asShortBuffer().get(stored);
            body.position(body.position() + stored.length * Short.BYTES);
            Arrays.setAll(filters[channel], tap -> stored[tap]);
        }
        return new Weights(filters, biases);
    }

    private static long bytesOf(Stage stage, long biasesPerChannel) {
        return stage.channels() * (biasesPerChannel * Integer.BYTES + (long) stage.taps() * Short.BYTES);
    }
}
