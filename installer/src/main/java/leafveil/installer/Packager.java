package leafveil.installer;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the app image and its installer from a built checkout, with jlink and jpackage. */
public final class Packager {
    private static final long MAX_INSTALLER_BYTES = 100_000_000;
    private static final String MODULES =
            "java.desktop,java.logging,java.naming,java.sql,jdk.unsupported,jdk.localedata,javafx.controls";

    private final Platform platform = Platform.current();
    private final String version = platform.version(Packager.class.getPackage().getImplementationVersion());
    private final Path root;
    private final Path work;
    private final Path dist;

    private Packager(Path root) {
        this.root = root;
        work = root.resolve("installer/target");
        dist = work.resolve("dist");
    }

    /** Takes the checkout's folder. */
    public static void main(String[] args) {
        try {
            new Packager(Path.of(args[0]).toAbsolutePath().normalize()).build();
        } catch (IOException e) {
            System.err.println("leafveil: " + e.getMessage());
            System.exit(1);
        }
    }

    private void build() throws IOException {
        gatherInput();
        linkRuntime();
        Path image = makeImage();
        Path installer = makeInstaller(image);
        if (Files.size(installer) > MAX_INSTALLER_BYTES) {
            throw new IOException(installer + " is larger than 100 MB");
        }
        System.out.printf("%s%n%s (%.1f MB)%n", image, installer, Files.size(installer) / 1e6);
    }

    private void gatherInput() throws IOException {
        Files.copy(root.resolve("app/cli/target/leafveil.jar"), work.resolve("input/leafveil.jar"));
        for (String notice : List.of("LICENSE", "NOTICE")) {
            Files.copy(root.resolve(notice), work.resolve("input").resolve(notice));
        }
        // SQLite's jar holds its library for some twenty platforms.
        try (FileSystem jar = FileSystems.newFileSystem(
                        filesIn(work.resolve("input/lib"), "sqlite-jdbc-*.jar").getFirst());
                Stream<Path> natives = Files.walk(jar.getPath("org/sqlite/native"))) {
            for (Path file : natives.filter(Files::isRegularFile).toList()) {
                if (!file.startsWith(platform.sqliteLibraries())) {
                    Files.delete(file);
                }
            }
        }
    }

    private void linkRuntime() throws IOException {
        String javafx = filesIn(root.resolve("app/cli/target/lib"), "javafx-*-*-*.jar").stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        run(
                "jlink",
                "--module-path",
                javafx,
                "--add-modules",
                MODULES,
                "--output",
                work.resolve("runtime"),
                "--strip-debug",
                "--no-header-files",
                "--no-man-pages",
                "--compress",
                "zip-9");
    }

    private Path makeImage() throws IOException {
        List<String> javaOptions = Stream.concat(
                        Files.readAllLines(root.resolve("scripts/java.options")).stream()
                                .filter(line -> line.startsWith("-")),
                        Stream.of("--enable-native-access=javafx.graphics"))
                .flatMap(option -> Stream.of("--java-options", option))
                .toList();
        run(
                "jpackage",
                "--type",
                "app-image",
                identity(),
                "--input",
                work.resolve("input"),
                "--main-jar",
                "leafveil.jar",
                "--runtime-image",
                work.resolve("runtime"),
                javaOptions,
                platform.imageOptions(root));
        return filesIn(dist, "*").getFirst();
    }

    private Path makeInstaller(Path image) throws IOException {
        run(
                "jpackage",
                "--type",
                platform.installerType(),
                identity(),
                "--app-image",
                image,
                "--license-file",
                root.resolve("LICENSE"),
                platform.installerOptions(root));
        return filesIn(dist, "*." + platform.installerType()).getFirst();
    }

    private List<?> identity() {
        return List.of(
                "--name",
                "leafveil",
                "--app-version",
                version,
                "--vendor",
                "The Leafveil authors",
                "--description",
                "Private diagnosis of leaf diseases",
                "--icon",
                root.resolve(platform.icon()),
                "--dest",
                dist);
    }

    /** An argument that is a list stands for its items. */
    private static void run(String tool, Object... arguments) throws IOException {
        String[] words = Stream.of(arguments)
                .flatMap(argument -> argument instanceof List<?> list ? list.stream() : Stream.of(argument))
                .map(String::valueOf)
                .toArray(String[]::new);
        if (ToolProvider.findFirst(tool).orElseThrow().run(System.err, System.err, words) != 0) {
            throw new IOException(
                    tool
                            + " failed; the cause is above. Temurin 25 is known to work, and conda-forge's JDK is known not to");
        }
    }

    private static List<Path> filesIn(Path folder, String glob) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, glob)) {
            found.forEach(files::add);
        }
        return files;
    }
}
