package leafveil.sdk.diagnosis;

import java.io.IOException;

/** The server replaced its model by one with another input, after the photo's features were made. */
public final class InputChangedException extends IOException {}
