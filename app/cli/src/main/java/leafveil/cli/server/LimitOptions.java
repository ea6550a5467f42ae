package leafveil.cli.server;

import java.util.Objects;
import leafveil.server.company.Limits;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** An account's limits. */
final class LimitOptions {
    @Option(names = "--per-minute", paramLabel = "N", description = "Requests in a minute. A new account has 60.")
    @Nullable
    Integer perMinute;

    @Option(
            names = "--per-day",
            paramLabel = "N",
            description = "Diagnoses started or prepared in a day. A new account has 200.")
    @Nullable
    Integer perDay;

    @Option(
            names = "--trusted",
            negatable = true,
            description =
                    "Let it use the ot back end and an encoder, where a client that cheats could learn the model. A new account is not trusted.")
    @Nullable
    Boolean trusted;

    boolean isGiven() {
        return perMinute != null || perDay != null || trusted != null;
    }

    Limits over(Limits old) {
        return new Limits(
                Objects.requireNonNullElse(perMinute, old.perMinute()),
                Objects.requireNonNullElse(perDay, old.perDay()),
                Objects.requireNonNullElse(trusted, old.trusted()));
    }
}
