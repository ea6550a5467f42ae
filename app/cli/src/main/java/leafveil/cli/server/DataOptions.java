package leafveil.cli.server;

import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import leafveil.server.company.Accounts;
import leafveil.server.company.DataFolder;
import leafveil.server.company.ServerDatabase;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** The options of the commands that work on a server's data. */
final class DataOptions {

    @Option(
            names = "--data",
            required = true,
            paramLabel = "DIR",
            description = "The server's folder: its key, models and state.")
    Path folder;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description =
                    "A jdbc:postgresql: URL, for replicas. serve remembers it in DIR/database.url. Default: SQLite, in DIR.")
    @Nullable
    String database;

    int withAccounts(IOConsumer<Accounts> work) throws IOException {
        try (ServerDatabase sql = DataFolder.existing(folder).openDatabase(database)) {
            work.accept(new Accounts(sql, InstantSource.system()));
        }
        return ExitCode.OK;
    }
}
