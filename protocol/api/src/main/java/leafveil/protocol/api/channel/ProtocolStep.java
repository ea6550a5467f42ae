package leafveil.protocol.api.channel;

/** The protocol's steps. Every message is tagged with the code of one. */
public enum ProtocolStep implements WireCode {
    /** Once for each connection: the handshake, the spec, the keys and the base OTs. */
    SET_UP(0),
    /** Offline: the client's share of a stage's sums, under homomorphic encryption. */
    SHARE_SUMS(1),
    /** Offline: oblivious transfers, for the labels of that share or for GMW's preprocessing. */
    TRANSFER(2),
    /** Offline: the garbled activation. */
    GARBLE(3),
    /** Online: the server's share of a stage's sums, from masked tensors. */
    APPLY_WEIGHTS(4),
    /** Online: the labels of that share, and the evaluation. */
    EVALUATE(5),
    /** Before each diagnosis or ticket: what the client wants, and whether the server agrees. */
    REQUEST(6),
    /** Online: the circuit under GMW. */
    EXCHANGE(7),
    /** An encoder's layer: its input, the server's arithmetic, and the logits. */
    COMPUTE(8),
    /** Masked vectors that have run out of levels, and their fresh encryptions. */
    REFRESH(9);

    private final int code;

    ProtocolStep(int code) {
        this.code = code;
    }

    @Override
    public int code() {
        return code;
    }
}
