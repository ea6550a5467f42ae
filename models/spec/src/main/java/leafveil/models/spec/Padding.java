package leafveil.models.spec;

/** What a kernel reads beyond the border. */
public enum Padding {
    ZERO,
    /** The opposite side. Only with this padding is a chain of convolutions one convolution at the border too. */
    CIRCULAR
}
