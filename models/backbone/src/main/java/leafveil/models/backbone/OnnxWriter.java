package leafveil.models.backbone;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Writes an ONNX model. The field numbers are those of {@code onnx.proto}. A value is known by its name. */
final class OnnxWriter {
    /** The operators that only ONNX Runtime has. */
    static final String CONTRIB = "com.microsoft";

    private static final int FLOAT = 1;
    private static final int INT8 = 3;

    /** A protocol buffer message that is being written. */
    static final class Message {
        private final UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();

        private Message with(int number, UnknownFieldSet.Field.Builder field) {
            fields.mergeField(number, field.build());
            return this;
        }

        private Message with(int number, long value) {
            return with(number, UnknownFieldSet.Field.newBuilder().addVarint(value));
        }

        private Message with(int number, ByteString bytes) {
            return with(number, UnknownFieldSet.Field.newBuilder().addLengthDelimited(bytes));
        }

        private Message with(int number, String text) {
            return with(number, ByteString.copyFromUtf8(text));
        }

        private Message with(int number, Message message) {
            return with(number, message.fields.build().toByteString());
        }
    }

    private final Message graph = new Message().with(2, "backbone");
    private int values;

    static Message floatAttribute(String name, float value) {
        return new Message()
                .with(1, name)
                .with(2, UnknownFieldSet.Field.newBuilder().addFixed32(Float.floatToIntBits(value)))
                .with(20, 1);
    }

    static Message intAttribute(String name, long value) {
        return new Message().with(1, name).with(3, value).with(20, 2);
    }

    static Message listAttribute(String name, long only) {
        return new Message().with(1, name).with(8, only).with(20, 7);
    }

    String input(String name, int... sides) {
        graph.with(11, described(name, sides));
        return name;
    }

    void output(String value, String name, int... sides) {
        graph.with(1, new Message().with(1, value).with(2, name).with(4, "Identity"));
        graph.with(12, described(name, sides));
    }

    private static Message described(String name, int... sides) {
        var shape = new Message();
        Arrays.stream(sides).forEach(side -> shape.with(1, new Message().with(1, side)));
        return new Message()
                .with(1, name)
                .with(2, new Message().with(1, new Message().with(1, FLOAT).with(2, shape)));
    }

    String constant(float[] numbers, int... sides) {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(numbers);
        return constant(FLOAT, bytes.array(), sides);
    }

    String constant(byte[] numbers, int... sides) {
        return constant(INT8, numbers, sides);
    }

    private String constant(int type, byte[] bytes, int... sides) {
        String name = "v" + values++;
        var tensor = new Message().with(2, type).with(8, name).with(9, ByteString.copyFrom(bytes));
        Arrays.stream(sides).forEach(side -> tensor.with(1, side));
        graph.with(5, tensor);
        return name;
    }

    String node(String operator, String... inputs) {
        return node("", operator, List.of(inputs));
    }

    String node(String domain, String operator, List<String> inputs, Message... attributes) {
        String name = "v" + values++;
        var node = new Message().with(2, name).with(4, operator).with(7, domain);
        inputs.forEach(input -> node.with(1, input));
        Arrays.stream(attributes).forEach(attribute -> node.with(5, attribute));
        graph.with(1, node);
        return name;
    }

    /** IR version 8, with opset 17. */
    byte[] toBytes() {
        return new Message()
                .with(1, 8)
                .with(7, graph)
                .with(8, new Message().with(2, 17))
                .with(8, new Message().with(1, CONTRIB).with(2, 1))
                .fields
                .build()
                .toByteArray();
    }
}
