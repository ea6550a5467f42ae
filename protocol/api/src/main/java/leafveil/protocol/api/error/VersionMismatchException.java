package leafveil.protocol.api.error;

/** The two parties speak different versions of the wire protocol. */
public final class VersionMismatchException extends ServerException {
    public final int serverVersion;
    public final int clientVersion;

    public VersionMismatchException(int serverVersion, int clientVersion) {
        super(ErrorCode.OTHER_VERSION);
        this.serverVersion = serverVersion;
        this.clientVersion = clientVersion;
    }
}
