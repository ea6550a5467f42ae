package leafveil.cli.output;

import java.io.Console;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import leafveil.common.wording.Formats;
import leafveil.io.Progress;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Notes, one to a line, and a bar for the task under way. A terminal's bar is redrawn; a log gets one a minute. */
public final class TerminalProgress implements Progress, AutoCloseable {
    private static final int WIDTH = 79;
    private static final int REDRAW_MILLIS = 250;
    private static final Duration LOG_PERIOD = Duration.ofMinutes(1);

    private final PrintWriter err;
    private final boolean redraws = isTerminal();
    private volatile long loggedNanos = System.nanoTime();
    private String task = "";
    private @Nullable ProgressBar bar;

    public TerminalProgress(PrintWriter err) {
        this.err = err;
    }

    @Override
    public void note(String text) {
        err.println((redraws ? "\r" + " ".repeat(WIDTH) + "\r" : "") + Formats.oneLine(text));
    }

    @Override
    public synchronized void advanced(String newTask, int done, int total) {
        if (!newTask.equals(task) || (bar == null && done == 1)) {
            close();
            task = newTask;
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(total)
                    .startsFrom(done, Duration.ZERO)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REDRAW_MILLIS)
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                    .build();
        }
        if (bar != null && bar.stepTo(Math.max(done, bar.getCurrent())).getCurrent() == total) {
            close();
        }
    }

    private void draw(String line) {
        if (redraws) {
            err.print("\r" + line);
            err.flush();
        } else if (System.nanoTime() - loggedNanos > LOG_PERIOD.toNanos()) {
            loggedNanos = System.nanoTime();
            err.println(line);
        }
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
            err.print(redraws ? System.lineSeparator() : "");
        }
    }

    public static boolean isTerminal() {
        return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
    }
}
