package leafveil.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HomeTest {
    private static final Path USER = Path.of("user").toAbsolutePath();

    @Test
    void theDataFolderIsThePlatformsUnlessItIsOverridden() {
        assertThat(Home.of(Map.of("LEAFVEIL_HOME", ""), "Linux", USER).folder())
                .isEqualTo(USER.resolve(".local/share/leafveil"));
        assertThat(Home.of(Map.of("XDG_DATA_HOME", USER.toString()), "Linux", USER)
                        .folder())
                .isEqualTo(USER.resolve("leafveil"));
        assertThat(Home.of(Map.of(), "Mac OS X", USER).folder())
                .isEqualTo(USER.resolve("Library/Application Support/Leafveil"));
        assertThat(Home.of(Map.of(), "Windows 11", USER).folder())
                .isEqualTo(USER.resolve("AppData/Local/Leafveil Data"));
        assertThat(Home.of(Map.of("LEAFVEIL_HOME", "user"), "Windows 11", Path.of("other"))
                        .folder())
                .isEqualTo(USER);
    }
}
