package leafveil.desktop.work;

import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** One exchange with the server: its work, off the UI thread, and what follows on the UI thread. */
record ServerTask<T>(Callable<T> work, Consumer<T> done, Consumer<Throwable> failed) {}
