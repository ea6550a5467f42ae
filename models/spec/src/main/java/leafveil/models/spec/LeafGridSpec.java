package leafveil.models.spec;

/** The input of the laboratory models: measures of colour and texture in a grid over one leaf. */
public final class LeafGridSpec {
    /** The extractor's name in a model file. */
    public static final String NAME = "leaf-grid-2";

    public static final Shape SHAPE = new Shape(28, 32, 32);

    private LeafGridSpec() {}
}
