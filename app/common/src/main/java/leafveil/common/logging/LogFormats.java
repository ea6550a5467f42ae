package leafveil.common.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.event.KeyValuePair;

/** Log events as text. An event's message is its name, and its details are key-value pairs. */
final class LogFormats {
    private LogFormats() {}

    /** The fields are in {@code docs/server.md}. */
    static String json(ILoggingEvent event) {
        var json = new JsonObject();
        json.addProperty("time", timeOf(event));
        json.addProperty(
                "level",
                event.getLevel().equals(Level.WARN)
                        ? "warning"
                        : event.getLevel().toString().toLowerCase(Locale.ROOT));
        json.addProperty("event", event.getMessage());
        for (KeyValuePair pair : pairsOf(event)) {
            json.add(
                    pair.key,
                    pair.value instanceof Number number
                            ? new JsonPrimitive(number)
                            : new JsonPrimitive(String.valueOf(pair.value)));
        }
        if (event.getThrowableProxy() != null) {
            var chain = new JsonArray();
            causes(event)
                    .forEach(cause -> chain.add(summary(cause)
                            + Stream.of(cause.getStackTraceElementProxyArray())
                                    .limit(1)
                                    .map(frame -> " " + frame)
                                    .collect(Collectors.joining())));
            json.add("causes", chain);
        }
        return json.toString();
    }

    /** With each cause's class and stack but not its message, which may name a photo, a folder or a server. */
    static String anonymous(ILoggingEvent event) {
        var text = new StringBuilder(timeOf(event) + " " + event.getLevel() + " " + event.getMessage());
        pairsOf(event).forEach(pair -> text.append(' ').append(pair));
        causes(event).forEach(cause -> {
            text.append("%n  %s".formatted(cause.getClassName()));
            Stream.of(cause.getStackTraceElementProxyArray())
                    .limit(cause.getStackTraceElementProxyArray().length - cause.getCommonFrames())
                    .forEach(frame -> text.append("%n    %s".formatted(frame)));
        });
        return text.toString();
    }

    static Stream<IThrowableProxy> causes(ILoggingEvent event) {
        return Stream.iterate(event.getThrowableProxy(), Objects::nonNull, IThrowableProxy::getCause);
    }

    static String summary(IThrowableProxy cause) {
        return cause.getClassName() + (cause.getMessage() == null ? "" : ": " + cause.getMessage());
    }

    private static List<KeyValuePair> pairsOf(ILoggingEvent event) {
        return Objects.requireNonNullElse(event.getKeyValuePairs(), List.of());
    }

    private static String timeOf(ILoggingEvent event) {
        return event.getInstant().truncatedTo(ChronoUnit.MILLIS).toString();
    }
}
