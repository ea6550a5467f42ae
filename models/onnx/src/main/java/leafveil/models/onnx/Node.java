package leafveil.models.onnx;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** One operator with its inputs. It keeps track of the attributes that were read, so that none can be ignored. */
final class Node {
    private static final int INPUTS = 1;
    private static final int OUTPUTS = 2;
    private static final int NAME = 3;
    private static final int OPERATOR = 4;
    private static final int ATTRIBUTES = 5;
    private static final int DOMAIN = 7;

    private static final int FLOAT = 2;
    private static final int INT = 3;
    private static final int TEXT = 4;
    private static final int TENSOR = 5;
    private static final int INTS = 8;

    private final Proto proto;
    private final Map<String, Value> values;
    private final List<String> inputs;
    private final Map<String, Proto> unread = new TreeMap<>();

    Node(Proto proto, Map<String, Value> values) {
        this.proto = proto;
        this.values = values;
        inputs = proto.texts(INPUTS);
        proto.messages(ATTRIBUTES).forEach(attribute -> unread.put(attribute.text(1), attribute));
    }

    String operator() {
        return (Graph.isStandard(proto.text(DOMAIN)) ? "" : proto.text(DOMAIN) + ".") + proto.text(OPERATOR);
    }

    String output() {
        return proto.texts(OUTPUTS).stream().findFirst().orElse("");
    }

    String inputName() {
        return inputs.stream().findFirst().orElse("");
    }

    boolean has(int input) {
        return input < inputs.size() && !inputs.get(input).isEmpty();
    }

    Value input(int index) {
        Value value = has(index) ? values.get(inputs.get(index)) : null;
        if (value == null) {
            throw new IllegalArgumentException(
                    "its input " + (index + 1) + " is not the first output of an earlier node");
        }
        return value;
    }

    List<Value> inputs() {
        return IntStream.range(0, inputs.size()).mapToObj(this::input).toList();
    }

    Signal signal(int index) {
        if (input(index) instanceof Signal signal) {
            return signal;
        }
        throw new IllegalArgumentException("its input " + (index + 1) + " must depend on the photo");
    }

    Constant constant(int index) {
        if (input(index) instanceof Constant constant) {
            return constant;
        }
        throw new IllegalArgumentException("its input " + (index + 1) + " must be a constant");
    }

    private Optional<Proto> attribute(String name) {
        return Optional.ofNullable(unread.remove(name));
    }

    int integer(String name, int standard) {
        return attribute(name)
                .map(found -> Math.clamp(found.integer(INT), Integer.MIN_VALUE, Integer.MAX_VALUE))
                .orElse(standard);
    }

    List<Integer> integers(String name, List<Integer> standard) {
        return attribute(name)
                .map(found -> Constant.vector(found.integers(INTS)).integers())
                .orElse(standard);
    }

    /** What older opsets give as an attribute and newer ones as an input. */
    List<Integer> integers(String name, int input, List<Integer> standard) {
        return has(input) ? constant(input).integers() : integers(name, standard);
    }

    double real(String name, double standard) {
        return attribute(name)
                .map(found -> Arrays.stream(found.floats(FLOAT)).sum())
                .orElse(standard);
    }

    double real(String name, int input, double standard) {
        return has(input) ? constant(input).reshaped(Dims.of()).values()[0] : real(name, standard);
    }

    String text(String name, String standard) {
        return attribute(name).map(found -> found.text(TEXT)).orElse(standard);
    }

    Optional<Proto> tensor(String name) {
        return attribute(name).map(found -> found.message(TENSOR));
    }

    /** Refuses any value of an attribute but its standard one. */
    void require(String name, int standard) {
        int value = integer(name, standard);
        if (value != standard) {
            throw new IllegalArgumentException(name + " = " + value + " is not supported");
        }
    }

    void requireAllRead() {
        if (!unread.isEmpty()) {
            throw new IllegalArgumentException(
                    "its attribute " + String.join(", ", unread.keySet()) + " is not supported");
        }
    }

    @Override
    public String toString() {
        return "node '" + (proto.text(NAME).isEmpty() ? output() : proto.text(NAME)) + "' (" + operator() + ")";
    }
}
