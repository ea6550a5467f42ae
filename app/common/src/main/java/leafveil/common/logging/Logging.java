package leafveil.common.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.util.FileSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/**
 * Sets up Logback, which finds this class as a service. Only Leafveil's own loggers are on, as a library's message may
 * hold a database's password. Until a program chooses otherwise, errors go to standard error.
 */
public final class Logging extends ContextAwareBase implements Configurator {
    private static final String OWN_LOGGERS = "leafveil";
    private static final String MAX_FILE_SIZE = "1MB";

    @Override
    public ExecutionStatus configure(LoggerContext context) {
        context.getLogger(org.slf4j.Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
        route(
                context,
                Level.ERROR,
                standardError(),
                event -> "leafveil: " + event.getFormattedMessage()
                        + LogFormats.causes(event)
                                .limit(1)
                                .map(cause -> ": " + LogFormats.summary(cause))
                                .collect(Collectors.joining()));
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /** For the server: one JSON object a line, on standard error. */
    public static void toJsonLines() {
        route((LoggerContext) LoggerFactory.getILoggerFactory(), Level.INFO, standardError(), LogFormats::json);
    }

    /** For the window: a file of limited size, and the one before it. */
    public static void toFile(Path file) {
        var context = (LoggerContext) LoggerFactory.getILoggerFactory();
        var appender = new RollingFileAppender<ILoggingEvent>();
        appender.setFile(file.toString());
        // Logback's own policies take a pattern, in which a folder's name with a % cannot be written.
        var older = new RollingPolicyBase() {
            @Override
            public void rollover() {
                try {
                    Files.move(file, Path.of(file + ".1"), StandardCopyOption.REPLACE_EXISTING);
                } catch (IOException e) {
                    throw new RolloverFailure("the log cannot be moved", e);
                }
            }

            @Override
            public String getActiveFileName() {
                return file.toString();
            }
        };
        older.start();
        var trigger = new SizeBasedTriggeringPolicy<ILoggingEvent>();
        trigger.setMaxFileSize(FileSize.valueOf(MAX_FILE_SIZE));
        trigger.start();
        appender.setRollingPolicy(older);
        appender.setTriggeringPolicy(trigger);
        route(context, Level.INFO, appender, LogFormats::anonymous);
    }

    private static ConsoleAppender<ILoggingEvent> standardError() {
        var appender = new ConsoleAppender<ILoggingEvent>();
        appender.setTarget("System.err");
        return appender;
    }

    private static void route(
            LoggerContext context,
            Level level,
            OutputStreamAppender<ILoggingEvent> appender,
            Function<ILoggingEvent, String> format) {
        var encoder = new LayoutWrappingEncoder<ILoggingEvent>();
        encoder.setCharset(UTF_8);
        encoder.setLayout(new LayoutBase<>() {
            @Override
            public String doLayout(ILoggingEvent event) {
                return format.apply(event) + System.lineSeparator();
            }
        });
        appender.setContext(context);
        appender.setEncoder(encoder);
        appender.start();
        var logger = context.getLogger(OWN_LOGGERS);
        logger.detachAndStopAllAppenders();
        logger.setLevel(level);
        logger.addAppender(appender);
    }
}
