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
    FOLDING,
    ACTIVATIONS,
    REUSE,
    THEFT,
    ROADS;

    Lesson build(Room room) {
        return switch (this) {
            case WIRE -> new WireLesson(room);
            case SHARING -> new SharingLesson(room);
            case ENCRYPTION -> new EncryptionLesson(room);
            case TRANSFER -> new TransferLesson(room);
            case GATE -> new GateLesson(room);
            case RELU -> new ReluLesson(room);
            case COST -> new CostLesson(room);
            case FOLDING -> new FoldingLesson(room);
            case ACTIVATIONS -> new ActivationLesson(room);
            case REUSE -> new ReuseLesson(room);
            case ROADS -> new RoadsLesson(room);
            case THEFT -> new TheftLesson(room);
        };
    }
}
