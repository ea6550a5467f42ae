package leafveil.images.folders;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import leafveil.images.decoding.PictureBytes;
import leafveil.images.drawn.DrawnLeaf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PhotoFilesTest {
    @Test
    void itFindsEachPhotoOnceAmongLitterAndLinkLoops(@TempDir Path folder) throws IOException {
        for (String name : List.of(
                "B.JPG",
                "a/iphone.HEIC",
                "a/no-extension",
                "._B.JPG",
                "Thumbs.db",
                ".DS_Store",
                "notes.txt",
                ".thumbnails/c.jpg",
                "__MACOSX/d.jpg")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.createFile(folder.resolve(name));
        }
        for (String name : List.of("a/no-extension", "x.jpg?w=300", "shot.nef")) {
            Files.write(folder.resolve(name), PictureBytes.png(DrawnLeaf.HEALTHY.draw(8)));
        }
        Files.createSymbolicLink(folder.resolve("a/loop"), folder);
        Files.createSymbolicLink(folder.resolve("gone.jpg"), folder.resolve("nowhere"));

        assertThat(PhotoFiles.under(folder))
                .map(file -> folder.relativize(file).toString())
                .containsExactly("B.JPG", "a/iphone.HEIC", "a/no-extension", "gone.jpg", "x.jpg?w=300");
        assertThat(PhotoFiles.search(folder).passedOver())
                .map(file -> folder.relativize(file).toString())
                .containsExactly("Thumbs.db", "notes.txt", "shot.nef");
        assertThat(PhotoFiles.foldersIn(folder)).containsExactly("a");
    }

    @Test
    void aFileThatIsNamedIsTakenWhateverItIsCalled() throws IOException {
        assertThat(PhotoFiles.under(Path.of(".scan.dat"))).containsExactly(Path.of(".scan.dat"));
    }
}
