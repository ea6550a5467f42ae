package leafveil.desktop;

import java.io.IOException;
import java.util.Objects;
import javafx.application.Application;
import javafx.stage.Stage;
import leafveil.client.Home;
import leafveil.client.SamplePhotos;
import leafveil.desktop.work.Workbench;
import org.jspecify.annotations.Nullable;

/** The JavaFX application. */
public final class LeafveilApp extends Application {
    private @Nullable Workbench workbench;

    @Override
    public void init() {
        workbench = new Workbench(Home.standard(), SamplePhotos.PUBLISHER);
    }

    @Override
    public void start(Stage stage) {
        new MainWindow(Objects.requireNonNull(workbench), new SystemChooser(stage)).show(stage);
    }

    @Override
    public void stop() throws IOException, InterruptedException {
        Objects.requireNonNull(workbench).close();
    }
}
