package leafveil.models.onnx;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads a TensorProto, whose data may lie in a file beside the network's. */
record Tensors(Path folder) {
    private static final int DIMS = 1;
    private static final int DATA_TYPE = 2;
    private static final int FLOAT_DATA = 4;
    private static final int INT32_DATA = 5;
    private static final int INT64_DATA = 7;
    private static final int RAW_DATA = 9;
    private static final int EXTERNAL_DATA = 13;

    static final int FLOAT = 1;
    static final int INT32 = 6;
    static final int INT64 = 7;
    private static final int BOOL = 9;

    Constant read(Proto tensor) {
        var dims = new Dims(Constant.vector(tensor.integers(DIMS)).integers());
        int type = (int) tensor.integer(DATA_TYPE);
        int width = switch (type) {
            case FLOAT, INT32 -> 4;
            case INT64 -> 8;
            case BOOL -> 1;
            default ->
                throw new IllegalArgumentException("it has a tensor of ONNX type " + type + "; export it in float32");
        };
        if (!tensor.has(RAW_DATA) && !tensor.has(EXTERNAL_DATA)) {
            return (type == FLOAT
                            ? Constant.vector(tensor.floats(FLOAT_DATA))
                            : Constant.vector(tensor.integers(type == INT64 ? INT64_DATA : INT32_DATA)))
                    .reshaped(dims);
        }
        ByteBuffer raw = tensor.has(RAW_DATA)
                ? tensor.bytes(RAW_DATA).asReadOnlyByteBuffer().slice()
                : external(tensor, dims.size() * width);
        raw.order(ByteOrder.LITTLE_ENDIAN);
        return new Constant(
                dims,
                IntStream.range(0, raw.limit() / width)
                        .mapToDouble(i -> switch (type) {
                            case FLOAT -> raw.getFloat(i * width);
                            case INT32 -> raw.getInt(i * width);
                            case INT64 -> (double) raw.getLong(i * width);
                            default -> raw.get(i);
                        })
                        .toArray());
    }

    private ByteBuffer external(Proto tensor, int length) {
        Map<String, String> entries = new HashMap<>();
        tensor.messages(EXTERNAL_DATA).forEach(entry -> entries.put(entry.text(1), entry.text(2)));
        String location = entries.getOrDefault("location", "");
        Path file = folder.resolve(location).normalize();
        if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
            throw new IllegalArgumentException(
                    "its weights are in '" + location + "', which must lie in the same folder");
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.map(
                    FileChannel.MapMode.READ_ONLY, Long.parseLong(entries.getOrDefault("offset", "0")), length);
        } catch (IOException e) {
            throw new IllegalArgumentException(file + " cannot be read, or is cut short", e);
        }
    }
}
