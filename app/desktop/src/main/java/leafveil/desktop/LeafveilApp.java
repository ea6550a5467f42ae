package leafveil.desktop;

import java.io.IOException;
import java.util.Objects;
import javafx.application.Application;
import javafx.stage.Stage;
import leafveil.common.Home;
import leafveil.common.logging.Logging;
import leafveil.desktop.work.AppContext;
import leafveil.records.photos.SamplePhotos;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The JavaFX application. */
public final class LeafveilApp extends Application {
    private @Nullable AppContext context;

    @Override
    public void init() {
        Home home = Home.standard();
        Logging.toFile(home.log());
        Logger log = LoggerFactory.getLogger(LeafveilApp.class);
        log.atInfo()
                .addKeyValue("java", Runtime.version())
                .addKeyValue("system", System.getProperty("os.name"))
                .log("started");
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> log.error("uncaught", failure));
        context = new AppContext(home, SamplePhotos.PUBLISHER);
    }

    @Override
    public void start(Stage stage) {
        var window = new MainWindow(Objects.requireNonNull(context), new SystemChooser(stage));
        window.show(stage);
        window.preload();
    }

    @Override
    public void stop() throws IOException, InterruptedException {
        Objects.requireNonNull(context).close();
    }
}
