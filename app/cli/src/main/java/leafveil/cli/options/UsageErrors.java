package leafveil.cli.options;

import java.io.IOException;
import leafveil.common.wording.Failures;
import org.apache.commons.io.function.IOSupplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Turns a refused option value into a usage error. */
public final class UsageErrors {

    private UsageErrors() {}

    public static <T> T checked(CommandSpec command, IOSupplier<T> reading) throws IOException {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), Failures.describe(e), e);
        }
    }
}
