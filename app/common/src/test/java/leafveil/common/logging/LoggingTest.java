package leafveil.common.logging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class LoggingTest {
    @Test
    void theWindowsLogHasEachCauseAndNoMessage(@TempDir Path folder) {
        Path file = folder.resolve("100% (new)/leafveil.log");
        Logging.toFile(file);
        LoggerFactory.getLogger(LoggingTest.class)
                .atWarn()
                .addKeyValue("task", "disk")
                .setCause(new IOException("north field.jpg", new NoSuchFileException("server.invite")))
                .log("failed");
        LoggerFactory.getLogger("com.zaxxer.hikari").error("password=secret");
        Logging.toJsonLines();

        assertThat(file)
                .content()
                .contains("WARN failed task=\"disk\"", "java.io.IOException", "NoSuchFileException", "LoggingTest.java")
                .doesNotContain("north field", "server.invite", "secret");
    }

    @Test
    void theWindowsLogStaysSmall(@TempDir Path folder) {
        Path file = folder.resolve("100% (new)/leafveil.log");
        for (int run = 0; run < 4; run++) {
            Logging.toFile(file);
            LoggerFactory.getLogger(LoggingTest.class).info("x".repeat(1_100_000));
        }
        Logging.toJsonLines();

        assertThat(file.getParent().toFile().list()).containsOnly("leafveil.log", "leafveil.log.1");
    }
}
