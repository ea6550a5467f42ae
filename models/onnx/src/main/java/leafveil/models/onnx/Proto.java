package leafveil.models.onnx;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A protocol buffer message, read by its field numbers. */
record Proto(UnknownFieldSet fields) {
    static Proto of(ByteString bytes) {
        try {
            return new Proto(UnknownFieldSet.parseFrom(bytes));
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    private static IllegalArgumentException damaged(IOException cause) {
        return new IllegalArgumentException("it is not an ONNX file, or it is damaged", cause);
    }

    boolean has(int field) {
        return fields.hasField(field);
    }

    ByteString bytes(int field) {
        return fields.getField(field).getLengthDelimitedList().stream().reduce(ByteString.EMPTY, ByteString::concat);
    }

    String text(int field) {
        return bytes(field).toStringUtf8();
    }

    List<String> texts(int field) {
        return fields.getField(field).getLengthDelimitedList().stream()
                .map(ByteString::toStringUtf8)
                .toList();
    }

    Proto message(int field) {
        return of(bytes(field));
    }

    List<Proto> messages(int field) {
        return fields.getField(field).getLengthDelimitedList().stream()
                .map(Proto::of)
                .toList();
    }

    /** Zero where the field is absent. */
    long integer(int field) {
        return integers(field).stream().findFirst().orElse(0L);
    }

    /** Packed or not, as are {@link #floats}. */
    List<Long> integers(int field) {
        List<Long> values = new ArrayList<>(fields.getField(field).getVarintList());
        try {
            CodedInputStream packed = bytes(field).newCodedInput();
            while (!packed.isAtEnd()) {
                values.add(packed.readInt64());
            }
        } catch (IOException e) {
            throw damaged(e);
        }
        return values;
    }

    double[] floats(int field) {
        FloatBuffer packed = bytes(field)
                .asReadOnlyByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
        return DoubleStream.concat(
                        fields.getField(field).getFixed32List().stream().mapToDouble(Float::intBitsToFloat),
                        IntStream.range(0, packed.limit()).mapToDouble(packed::get))
                .toArray();
    }
}
