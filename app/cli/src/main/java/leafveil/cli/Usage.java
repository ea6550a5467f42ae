package leafveil.cli;

import java.io.IOException;
import leafveil.client.Wording;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Turns a refused option value into a usage error. */
final class Usage {
    /** Builds something from options. */
    interface Reading<T> {
        T read() throws IOException;
    }

    private Usage() {}

    static <T> T checked(CommandSpec spec, Reading<T> reading) throws IOException {
        try {
            return reading.read();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), Wording.cause(e), e);
        }
    }
}
