package leafveil.desktop.classroom;

/** The lessons, in the order of the lesson plan. */
enum Topic {
    WIRE,
    SHARING,
    ENCRYPTION,
    TRANSFER,
    GATE,
    RELU,
    COST,
    FUSION,
    ACTIVATIONS,
    REUSE,
    EXTRACTION,
    PROTOCOLS;

    Lesson build(LessonContext context) {
        return switch (this) {
            case WIRE -> new WireLesson(context);
            case SHARING -> new SharingLesson(context);
            case ENCRYPTION -> new EncryptionLesson(context);
            case TRANSFER -> new TransferLesson(context);
            case GATE -> new GateLesson(context);
            case RELU -> new ReluLesson(context);
            case COST -> new CostLesson(context);
            case FUSION -> new FusionLesson(context);
            case ACTIVATIONS -> new ActivationLesson(context);
            case REUSE -> new ReuseLesson(context);
            case PROTOCOLS -> new ProtocolsLesson(context);
            case EXTRACTION -> new ExtractionLesson(context);
        };
    }
}
