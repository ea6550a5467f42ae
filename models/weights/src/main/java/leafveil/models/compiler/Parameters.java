package leafveil.models.compiler;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import leafveil.models.spec.Calibration;

/** The numbers of a float network, in arrays that training changes in place. They start at zero. */
public final class Parameters {
    /** What an array is to its layer. */
    public enum Role {
        /** Laid out by output channel, input channel of its group, row and column. */
        KERNEL,
        /** The classifier's, by class and channel. */
        MATRIX,
        GAIN,
        BIAS,
        MEAN,
        VARIANCE,
        /** A blend's logits. */
        BLEND_LOGITS
    }

    /** The name of one array. */
    public record Slot(int layer, Role role) {}

    private final Map<Slot, float[]> arrays = new LinkedHashMap<>();

    public Parameters(FloatNetwork network) {
        for (int index = 0; index < network.size(); index++) {
            int channels = network.shape(index).channels();
            switch (network.layer(index)) {
                case Layer.Conv conv -> {
                    int taps = network.shape(conv.from()).channels()
                            / conv.groups()
                            * conv.window().taps();
                    allocate(index, channels * taps, Role.KERNEL);
                }
                case Layer.Norm _ -> allocate(index, channels, Role.GAIN, Role.BIAS, Role.MEAN, Role.VARIANCE);
                case Layer.Classifier classifier -> {
                    allocate(index, channels * network.shape(classifier.from()).channels(), Role.MATRIX);
                    allocate(index, channels, Role.BIAS);
                }
                case Layer.Blend blend -> {
                    if (network.firstBlendOf(blend.choice()) == index) {
                        allocate(index, blend.parts().size(), Role.BLEND_LOGITS);
                    }
                }
                case Layer.Input _, Layer.Pool _, Layer.Sum _, Layer.Concat _, Layer.Relu _ -> {}
            }
        }
    }

    private void allocate(int layer, int length, Role... roles) {
        for (Role role : roles) {
            arrays.put(new Slot(layer, role), new float[length]);
        }
    }

    public float[] get(int layer, Role role) {
        return Objects.requireNonNull(arrays.get(new Slot(layer, role)));
    }

    /** The softmax of a blend's logits. */
    public double[] blendWeights(int firstBlend) {
        float[] logits = get(firstBlend, Role.BLEND_LOGITS);
        return Calibration.softmax(
                IntStream.range(0, logits.length).mapToDouble(i -> logits[i]).toArray());
    }

    /** Every array, in the order of the layers. */
    public Map<Slot, float[]> all() {
        return Collections.unmodifiableMap(arrays);
    }
}
