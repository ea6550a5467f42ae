package leafveil.installer;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What differs between the packages. Each is built on its own platform, and only Linux's has been tested. */
enum Platform {
    LINUX("Linux", "deb", "app/desktop/src/main/resources/leafveil/desktop/icon.png"),
    WINDOWS("Windows", "msi", "installer/icons/leafveil.ico"),
    MAC("Mac", "dmg", "installer/icons/leafveil.icns");

    private final String systemName;
    private final String installerType;
    private final String icon;

    Platform(String systemName, String installerType, String icon) {
        this.systemName = systemName;
        this.installerType = installerType;
        this.icon = icon;
    }

    static Platform current() {
        return Stream.of(values())
                .filter(platform -> System.getProperty("os.name").startsWith(platform.systemName))
                .findFirst()
                .orElseThrow();
    }

    String installerType() {
        return installerType;
    }

    String icon() {
        return icon;
    }

    String sqliteFolder() {
        return systemName + "/" + System.getProperty("os.arch").replace("amd64", "x86_64");
    }

    String onnxRuntimeFolder() {
        String system = switch (this) {
            case LINUX -> "linux";
            case WINDOWS -> "win";
            case MAC -> "osx";
        };
        return system + "-" + System.getProperty("os.arch").replaceFirst("amd64|x86_64", "x64");
    }

    /** macOS takes no version that starts with 0. */
    String version(String policy) {
        return this == MAC ? policy.replaceFirst("^0\\.", "") : policy;
    }

    List<?> imageOptions(Path root) {
        return switch (this) {
            case LINUX -> List.of();
            case WINDOWS ->
                List.of(
                        "--add-launcher",
                        "leafveil-cli=" + root.resolve("installer/windows/console.properties"),
                        "--app-content",
                        root.resolve("installer/windows/bin"));
            case MAC -> List.of("--mac-package-name", "Leafveil");
        };
    }

    List<?> installerOptions() {
        return switch (this) {
            case WINDOWS -> List.of("--win-menu", "--win-menu-group", "Leafveil", "--win-per-user-install");
            case LINUX, MAC -> List.of();
        };
    }
}
