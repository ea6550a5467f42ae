package leafveil.models.backbone;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The float tensors of a safetensors file whose checksum has been checked. */
final class Safetensors implements AutoCloseable {
    private final Arena arena = Arena.ofConfined();
    private final JsonObject header;
    private final MemorySegment data;

    Safetensors(Path file) throws IOException {
        try (var channel = FileChannel.open(file)) {
            MemorySegment all = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
            long length = all.get(ValueLayout.JAVA_LONG.withOrder(ByteOrder.LITTLE_ENDIAN), 0);
            byte[] json = all.asSlice(Long.BYTES, length).toArray(ValueLayout.JAVA_BYTE);
            header = JsonParser.parseString(new String(json, UTF_8)).getAsJsonObject();
            data = all.asSlice(Long.BYTES + length);
        }
    }

    float[] get(String name) {
        JsonArray offsets = header.getAsJsonObject(name).getAsJsonArray("data_offsets");
        long start = offsets.get(0).getAsLong();
        return data.asSlice(start, offsets.get(1).getAsLong() - start)
                .toArray(ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN));
    }

    @Override
    public void close() {
        arena.close();
    }
}
