package leafveil.protocol.api.channel;

import leafveil.crypto.InvalidMessageException;

/** An enum constant with a fixed code on the wire, so that reordering the constants cannot change the protocol. */
public interface WireCode {
    /** From 0 to 255. */
    int code();

    /** {@code what} names the field in the message of a failure. */
    static <E extends Enum<E> & WireCode> E decode(Class<E> type, byte code, String what)
            throws InvalidMessageException {
        for (E constant : type.getEnumConstants()) {
            if (constant.code() == Byte.toUnsignedInt(code)) {
                return constant;
            }
        }
        throw new InvalidMessageException(what + " of an unknown kind");
    }
}
