package leafveil.models.backbone;

import java.nio.file.Path;
import java.util.Optional;

/** The folder for what can be fetched or computed again. */
public final class UserCache {
    private UserCache() {}

    /** {@code LEAFVEIL_CACHE}, or the platform's place for an application's cache. */
    public static Path folder() {
        Path user = variable("HOME").orElse(Path.of(System.getProperty("user.home")));
        String system = System.getProperty("os.name");
        Path usual;
        if (system.startsWith("Windows")) {
            usual = variable("LOCALAPPDATA").orElse(user).resolve("Leafveil Cache");
        } else if (system.startsWith("Mac")) {
            usual = user.resolve("Library", "Caches", "Leafveil");
        } else {
            usual = variable("XDG_CACHE_HOME").orElse(user.resolve(".cache")).resolve("leafveil");
        }
        return variable("LEAFVEIL_CACHE").orElse(usual).toAbsolutePath();
    }

    /** Where training and evaluation keep the features of photos. */
    public static Path features() {
        return folder().resolve("features");
    }

    static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }
}
