package leafveil.launcher;

import leafveil.cli.Cli;
import leafveil.desktop.Desktop;

/** The entry point: the window with no arguments, and otherwise the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Reading the commands takes a fifth of a second, which the window need not wait for.
        if (args.length == 0 && Desktop.open()) {
            System.exit(0);
        }
        Cli.main(args);
    }
}
