package leafveil.protocol.api;

/** Divides the heap. What a server's shares leave is for its models and for garbage. */
public final class HeapBudget {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** A client's prepared circuits. A model that needs more is streamed. */
    public static final long CLIENT_CIRCUITS = HEAP / 2;

    /** A server's cache of weights encoded as plaintexts. */
    public static final long ENCODED_WEIGHTS = HEAP / 3;

    public static final long REQUESTS = HEAP / 4;
    public static final long CONNECTIONS = HEAP / 8;
    public static final long UNAUTHENTICATED_CONNECTIONS = HEAP / 20;

    private HeapBudget() {}
}
