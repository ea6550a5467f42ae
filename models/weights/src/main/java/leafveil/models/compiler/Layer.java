package leafveil.models.compiler;

import java.util.List;

/** One step of a float network. A layer names its inputs by their index in the {@link FloatNetwork}. */
public sealed interface Layer {
    /** The input bytes, as {@code value * gain + offset}. */
    record Input(float gain, float offset) implements Layer {}

    /** A convolution with circular padding and no bias, whose output is its input's size over the stride. */
    record Conv(int from, int channels, Window window, int groups) implements Layer {
        public Conv(int from, int channels, Window window) {
            this(from, channels, window, 1);
        }
    }

    /** The mean of each window, with circular padding. */
    record Pool(int from, Window window) implements Layer {}

    /** Batch normalisation. */
    record Norm(int from) implements Layer {
        public static final float EPSILON = 1e-5f;
    }

    record Sum(int left, int right) implements Layer {}

    /** A sum weighted by the softmax of learned logits. All blends of one {@code choice} have the same logits. */
    record Blend(String choice, List<Integer> parts) implements Layer {
        /** A part that is zero everywhere. */
        public static final int NOTHING = -1;

        public Blend {
            parts = List.copyOf(parts);
        }
    }

    record Concat(List<Integer> parts) implements Layer {
        public Concat {
            parts = List.copyOf(parts);
        }
    }

    /** A ReLU that saturates at {@link #CEILING}, and is rounded to {@link #BITS} bits in the integer model; or the network's other {@link ActivationFunction}. */
    record Relu(int from) implements Layer {
        public static final float CEILING = 4;
        public static final int BITS = 5;
        public static final float STEP = CEILING / ((1 << BITS) - 1);
    }

    /** A global average of a ReLU's output, then a linear layer: the class scores. */
    record Classifier(int from, int classes) implements Layer {}
}
