package leafveil.desktop.kit;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks the user for files. Each takes the key of its title. */
public interface Chooser {
    List<Path> files(String title);

    Optional<Path> file(String title);

    Optional<Path> folder(String title);

    Optional<Path> saveAs(String title, String suggestedName);
}
