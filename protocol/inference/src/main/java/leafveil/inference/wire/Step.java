package leafveil.inference.wire;

/** The protocol's steps. Every message is tagged with the code of one. */
public enum Step {
    /** Once for each connection: the greeting, the plan, the keys and the base transfers. */
    SET_UP(0),
    /** Offline: the client's share of a stage's sums, under homomorphic encryption. */
    SHARE_SUMS(1),
    /** Offline: oblivious transfers, for the labels of that share or for pads. */
    TRANSFER(2),
    /** Offline: the garbled activation. */
    GARBLE(3),
    /** Online: the server's share of a stage's sums, from masked tensors. */
    APPLY_WEIGHTS(4),
    /** Online: the labels of that share, and the evaluation. */
    EVALUATE(5),
    /** Before each diagnosis or ticket: what the client wants, and whether the server agrees. */
    REQUEST(6),
    /** Online: the circuit on XOR shares. */
    EXCHANGE(7),
    /** An encoder's layer: its input, the server's arithmetic, and the logits. */
    COMPUTE(8),
    /** Masked vectors that have run out of levels, and their fresh encryptions. */
    REFRESH(9);

    private final int code;

    Step(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }
}
