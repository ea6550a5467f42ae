package leafveil.models.compiler;

import java.util.Locale;

/** The activations that a network can be trained with, as real functions. */
public enum ActivationFunction {
    RELU,
    LEAKY,
    SQUARE,
    SIGMOID,
    TANH;

    /** Training's slope of a leaky ReLU below zero. */
    public static final float LEAK = 0.125f;

    private static final int TRAINED_BITS = 6;

    /** The function itself. */
    public double at(double x) {
        return switch (this) {
            case RELU -> Math.max(0, x);
            case LEAKY -> x < 0 ? LEAK * x : x;
            case SQUARE -> x * x;
            case SIGMOID -> 1 / (1 + Math.exp(-x));
            case TANH -> Math.tanh(x);
        };
    }

    /** How far from zero a trained network's sums reach, before they saturate. */
    public float reach() {
        return switch (this) {
            case RELU, LEAKY -> Layer.Relu.CEILING;
            case SQUARE, TANH -> 3;
            case SIGMOID -> 6;
        };
    }

    /** As a trained network computes it. */
    public QuantisedActivation trained() {
        return switch (this) {
            case RELU -> QuantisedActivation.relu(0, reach(), Layer.Relu.BITS);
            case LEAKY -> QuantisedActivation.leaky(LEAK, reach(), Layer.Relu.BITS);
            case SQUARE -> QuantisedActivation.square(reach(), TRAINED_BITS);
            case SIGMOID, TANH -> smooth(TRAINED_BITS);
        };
    }

    /** For a sigmoid or a tanh, with outputs of so many bits. */
    public QuantisedActivation smooth(int bits) {
        return QuantisedActivation.segments(this::at, reach(), QuantisedActivation.SMOOTH_SEGMENTS, bits + 2, bits);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
