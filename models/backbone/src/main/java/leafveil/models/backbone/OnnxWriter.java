package leafveil.models.backbone;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Builds an ONNX model, in which each value is known by its name. */
final class OnnxWriter {
    /** The operators that only ONNX Runtime has. */
    static final String CONTRIB = "com.microsoft";

    private static final int IR_VERSION = 8;
    private static final int OPSET = 17;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("backbone");
    private int values;

    static AttributeProto floatAttribute(String name, float value) {
        return attribute(name, AttributeProto.AttributeType.FLOAT).setF(value).build();
    }

    static AttributeProto intAttribute(String name, long value) {
        return attribute(name, AttributeProto.AttributeType.INT).setI(value).build();
    }

    static AttributeProto listAttribute(String name, long only) {
        return attribute(name, AttributeProto.AttributeType.INTS).addInts(only).build();
    }

    private static AttributeProto.Builder attribute(String name, AttributeProto.AttributeType type) {
        return AttributeProto.newBuilder().setName(name).setType(type);
    }

    String input(String name, int... sides) {
        graph.addInput(valueInfo(name, sides));
        return name;
    }

    void output(String value, String name, int... sides) {
        graph.addNode(NodeProto.newBuilder().addInput(value).addOutput(name).setOpType("Identity"));
        graph.addOutput(valueInfo(name, sides));
    }

    private static ValueInfoProto valueInfo(String name, int... sides) {
        var shape = TensorShapeProto.newBuilder();
        Arrays.stream(sides)
                .forEach(side ->
                        shape.addDim(TensorShapeProto.Dimension.newBuilder().setDimValue(side)));
        var tensor = TypeProto.Tensor.newBuilder()
                .setElemType(TensorProto.DataType.FLOAT_VALUE)
                .setShape(shape);
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder().setTensorType(tensor))
                .build();
    }

    String constant(float[] numbers, int... sides) {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(numbers);
        return constant(TensorProto.DataType.FLOAT_VALUE, bytes.array(), sides);
    }

    String constant(byte[] numbers, int... sides) {
        return constant(TensorProto.DataType.INT8_VALUE, numbers, sides);
    }

    private String constant(int type, byte[] bytes, int... sides) {
        String name = "v" + values++;
        var tensor = TensorProto.newBuilder().setDataType(type).setName(name).setRawData(ByteString.copyFrom(bytes));
        Arrays.stream(sides).forEach(tensor::addDims);
        graph.addInitializer(tensor);
        return name;
    }

    String node(String operator, String... inputs) {
        return node("", operator, List.of(inputs));
    }

    String node(String domain, String operator, List<String> inputs, AttributeProto... attributes) {
        String name = "v" + values++;
        graph.addNode(NodeProto.newBuilder()
                .setDomain(domain)
                .setOpType(operator)
                .addAllInput(inputs)
                .addOutput(name)
                .addAllAttribute(List.of(attributes)));
        return name;
    }

    byte[] toBytes() {
        return ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(OPSET))
                .addOpsetImport(
                        OperatorSetIdProto.newBuilder().setDomain(CONTRIB).setVersion(1))
                .setGraph(graph)
                .build()
                .toByteArray();
    }
}
