package leafveil.common;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import leafveil.io.FileStamp;
import leafveil.protocol.api.ticket.TicketFolder;

/** The user's data folder, and where things lie in it. Nothing is made until it is written. */
public record Home(Path folder) {
    private static final UUID RUN = UUID.randomUUID();

    /** {@code LEAFVEIL_HOME}, or the platform's place for an application's data. */
    public static Home standard() {
        return of(System.getenv(), System.getProperty("os.name"), Path.of(System.getProperty("user.home")));
    }

    static Home of(Map<String, String> environment, String system, Path user) {
        Function<String, Optional<Path>> variable = name -> Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
        Path data;
        if (system.startsWith("Windows")) {
            data = variable.apply("LOCALAPPDATA")
                    .orElse(user.resolve("AppData", "Local"))
                    .resolve("Leafveil Data");
        } else if (system.startsWith("Mac")) {
            data = user.resolve("Library", "Application Support", "Leafveil");
        } else {
            data = variable.apply("XDG_DATA_HOME")
                    .orElse(variable.apply("HOME").orElse(user).resolve(".local", "share"))
                    .resolve("leafveil");
        }
        return new Home(variable.apply("LEAFVEIL_HOME").orElse(data).toAbsolutePath());
    }

    public Path settings() {
        return folder.resolve("settings.properties");
    }

    public Path invite() {
        return folder.resolve("server.invite");
    }

    public Path history() {
        return folder.resolve("history", "history.sqlite");
    }

    public Path log() {
        return folder.resolve("logs", "leafveil.log");
    }

    public Path samples() {
        return folder.resolve("samples");
    }

    public Path tickets() {
        return folder.resolve("tickets");
    }

    /**
     * The embedded server's ticket store. On a disk where a restored file could pass for the original, it lasts for one
     * run.
     */
    public TicketFolder serverTickets() {
        Path shared = tickets().resolve("embedded-server");
        try {
            if (FileStamp.isDependableIn(shared)) {
                return new TicketFolder(shared);
            }
        } catch (IOException _) {
            // A diagnosis needs no folder, and preparing says why it cannot write.
        }
        return new TicketFolder(tickets().resolve("embedded-server-" + RUN));
    }
}
