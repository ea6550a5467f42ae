package leafveil.desktop;

import static leafveil.desktop.kit.Messages.text;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import leafveil.desktop.kit.Chooser;
import org.jspecify.annotations.Nullable;

/** The platform's own file dialogs. Each opens where the last one ended. */
final class SystemChooser implements Chooser {
    private final Window owner;
    private @Nullable File place;

    SystemChooser(Window owner) {
        this.owner = owner;
    }

    @Override
    public List<Path> files(String title) {
        return Stream.ofNullable(chooser(title).showOpenMultipleDialog(owner))
                .flatMap(List::stream)
                .map(this::remembered)
                .toList();
    }

    @Override
    public Optional<Path> file(String title) {
        return Optional.ofNullable(chooser(title).showOpenDialog(owner)).map(this::remembered);
    }

    @Override
    public Optional<Path> folder(String title) {
        var chooser = new DirectoryChooser();
        chooser.setTitle(text(title));
        chooser.setInitialDirectory(start());
        return Optional.ofNullable(chooser.showDialog(owner)).map(this::remembered);
    }

    @Override
    public Optional<Path> saveAs(String title, String suggestedName) {
        FileChooser chooser = chooser(title);
        String pattern = "*" + suggestedName.substring(suggestedName.lastIndexOf('.'));
        chooser.setInitialFileName(suggestedName);
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(pattern, pattern));
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(this::remembered);
    }

    private FileChooser chooser(String title) {
        var chooser = new FileChooser();
        chooser.setTitle(text(title));
        chooser.setInitialDirectory(start());
        return chooser;
    }

    private @Nullable File start() {
        return place != null && place.isDirectory() ? place : null;
    }

    private Path remembered(File file) {
        place = file.getParentFile();
        return file.toPath();
    }
}
