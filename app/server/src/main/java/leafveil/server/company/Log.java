package leafveil.server.company;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** One JSON object a line. Nothing secret is ever given to it. */
public final class Log {
    private final PrintWriter out;

    public Log(PrintWriter out) {
        this.out = out;
    }

    /** The fields are names and values in turn. */
    void info(String event, Object... fields) {
        write("info", event, fields);
    }

    void warning(String event, Object... fields) {
        write("warning", event, fields);
    }

    void error(Throwable cause) {
        write(
                "error",
                "failed",
                "cause",
                cause instanceof IOException ? String.valueOf(cause.getMessage()) : cause.toString());
    }

    private void write(String level, String event, Object... fields) {
        var json = new JsonObject();
        json.addProperty("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        json.addProperty("level", level);
        json.addProperty("event", event);
        for (int name = 0; name < fields.length; name += 2) {
            Object value = fields[name + 1];
            json.add(
                    fields[name].toString(),
                    value instanceof Number number ? new JsonPrimitive(number) : new JsonPrimitive(value.toString()));
        }
        out.println(json);
    }
}
