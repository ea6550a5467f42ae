package leafveil.cli;

import java.util.List;

/** Adds commands from another module. The installed app leaves out the one that trains models. */
public interface CommandProvider {
    /** Classes with picocli's {@code Command} annotation. */
    List<Class<?>> commands();
}
