package leafveil.client;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletionException;

/** Figures and failures in words, the same in the window and in the terminal. */
public final class Wording {
    private Wording() {}

    public static String duration(double seconds) {
        if (seconds >= 1) {
            return String.format(Locale.ROOT, "%.2f s", seconds);
        }
        return String.format(Locale.ROOT, seconds < 0.01 ? "%.1f ms" : "%.0f ms", seconds * 1e3);
    }

    /** In decimal units. */
    public static String size(long bytes) {
        if (bytes >= 1_000_000_000) {
            return String.format(Locale.ROOT, "%.2f GB", bytes / 1e9);
        }
        if (bytes >= 1_000_000) {
            return String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
        }
        return bytes >= 1000 ? String.format(Locale.ROOT, "%.0f kB", bytes / 1e3) : bytes + " B";
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Why something failed, in one line. */
    public static String cause(Throwable failure) {
        return oneLine(
                switch (failure) {
                    case NoSuchFileException e -> e.getFile() + " does not exist";
                    case AccessDeniedException e -> "you have no permission to use " + e.getFile();
                    case FileAlreadyExistsException e -> e.getFile() + " is in the way of a folder";

                    case CompletionException e when e.getCause() != null -> cause(e.getCause());
                    case OutOfMemoryError _ -> "Java ran out of memory";
                    default -> Objects.requireNonNullElseGet(failure.getMessage(), failure::toString);
                });
    }

    /** Text from outside, such as a file's name, with nothing in it that a terminal would act on. */
    public static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}", "?");
    }
}
