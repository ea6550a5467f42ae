package leafveil.cli.training;

import java.util.List;
import leafveil.cli.CommandProvider;

/** The commands that make models. */
public final class TrainingCommands implements CommandProvider {
    @Override
    public List<Class<?>> commands() {
        return List.of(SearchCommand.class, TrainCommand.class, ImportCommand.class);
    }
}
