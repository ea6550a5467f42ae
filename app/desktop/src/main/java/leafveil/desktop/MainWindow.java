package leafveil.desktop;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;
import leafveil.desktop.accuracy.AccuracyPage;
import leafveil.desktop.classroom.ClassroomPage;
import leafveil.desktop.diagnose.DiagnosePage;
import leafveil.desktop.diagnose.PhotoInput;
import leafveil.desktop.fields.FieldsPage;
import leafveil.desktop.heatmap.HeatMapPage;
import leafveil.desktop.history.HistoryPage;
import leafveil.desktop.kit.Chooser;
import leafveil.desktop.prepare.PreparePage;
import leafveil.desktop.server.ServerPage;
import leafveil.desktop.timing.TimingPage;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.UserSettings;
import leafveil.records.history.RecordFilter;
import org.jspecify.annotations.Nullable;

/** The window: a sidebar, the page that it chooses, and the server in use. A page is built when it is first shown. */
final class MainWindow {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 780;
    private static final int MIN_WIDTH = 1000;
    private static final int MIN_HEIGHT = 560;
    private static final int TITLE_BAR = 40;
    private static final Duration PRELOAD_STEP = Duration.seconds(1.5);
    private static final Duration PRELOAD_TIME = Duration.seconds(15);

    private final AppContext context;
    private final Chooser chooser;
    private final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.DIAGNOSE);
    private final Map<Page, Node> built = new EnumMap<>(Page.class);
    private final StackPane hidden = new StackPane();
    private final PhotoInput photoInput;

    MainWindow(AppContext context, Chooser chooser) {
        this.context = context;
        this.chooser = chooser;
        photoInput = new PhotoInput(context, chooser, () -> page.set(Page.DIAGNOSE));
    }

    void show(Stage stage) {
        context.settings.theme.subscribe(this::applyTheme);
        Platform.getPreferences().colorSchemeProperty().subscribe((_, _) -> applyTheme(context.settings.theme.get()));
        var content = new BorderPane();
        // The classroom has a server of its own, and on a projector it takes the whole screen.
        ObservableValue<Boolean> atWork = page.map(now -> now != Page.CLASSROOM);
        content.setTop(shownWhen(atWork, new VBox(new Banners(context, () -> page.set(Page.SERVER)))));
        content.setBottom(shownWhen(atWork, new StatusBar(context, () -> page.set(Page.SERVER))));
        page.subscribe(now -> content.setCenter(built.computeIfAbsent(now, this::build)));
        content.setMinSize(0, 0);
        hidden.setManaged(false);
        hidden.setVisible(false);
        Sidebar sidebar = shownWhen(
                page.isNotEqualTo(Page.CLASSROOM).or(stage.fullScreenProperty().not()),
                new Sidebar(page, context.settings.theme));

        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        var scene = new Scene(
                new HBox(sidebar, grown(content), hidden),
                Math.min(WIDTH, screen.getWidth()),
                Math.min(HEIGHT, screen.getHeight() - TITLE_BAR));
        scene.getStylesheets().add(resource("leafveil.css"));
        sidebar.addShortcutsTo(scene);
        photoInput.listenTo(scene);
        scene.getAccelerators().put(KeyCombination.valueOf("Shortcut+Z"), context.store::undo);
        stage.setScene(scene);
        stage.setTitle(text("title"));
        stage.getIcons().add(new Image(resource("icon.png"), 128, 128, true, true));
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
        stage.setMaximized(screen.getWidth() <= WIDTH || screen.getHeight() - TITLE_BAR <= HEIGHT);
        stage.show();
        context.start();
    }

    /** Lays out the two large pages unseen, once the window shows. Most of a first opening is loading classes and styles. */
    void preload() {
        var steps = new Timeline();
        Duration when = Duration.ZERO;
        for (Page wanted : List.of(Page.HISTORY, Page.FIELDS)) {
            when = when.add(PRELOAD_STEP);
            steps.getKeyFrames().add(new KeyFrame(when, _ -> {
                if (!built.containsKey(wanted)) {
                    hidden.resize(WIDTH, HEIGHT);
                    hidden.getChildren().add(built.computeIfAbsent(wanted, this::build));
                }
            }));
        }
        // Left in the scene, they would reload with every result of a batch.
        steps.getKeyFrames()
                .add(new KeyFrame(
                        when.add(PRELOAD_TIME), _ -> hidden.getChildren().clear()));
        steps.play();
    }

    private Node build(Page wanted) {
        Region view = switch (wanted) {
            case DIAGNOSE ->
                new DiagnosePage(
                        context, photoInput, () -> page.set(Page.HEAT_MAP), () -> showRecords(RecordFilter.ALL, null));
            case FIELDS -> new FieldsPage(context, chooser, this::showRecords, () -> page.set(Page.DIAGNOSE));
            case HISTORY -> new HistoryPage(context, chooser, () -> page.set(Page.DIAGNOSE));
            case HEAT_MAP -> new HeatMapPage(context);
            case PREPARE -> new PreparePage(context, () -> page.set(Page.SERVER));
            case ACCURACY -> new AccuracyPage(context, chooser);
            case TIMING -> new TimingPage(context, chooser);
            case CLASSROOM -> new ClassroomPage(context, chooser);
            case SERVER -> new ServerPage(context, chooser);
        };
        view.setMinSize(0, 0);
        return styled(view, "column", "page");
    }

    private void showRecords(RecordFilter filter, @Nullable Long record) {
        page.set(Page.HISTORY);
        ((HistoryPage) Objects.requireNonNull(built.get(Page.HISTORY))).show(filter, record);
    }

    private void applyTheme(UserSettings.Theme theme) {
        boolean dark = theme == UserSettings.Theme.DARK
                || (theme == UserSettings.Theme.SYSTEM
                        && Platform.getPreferences().getColorScheme() == ColorScheme.DARK);
        Application.setUserAgentStylesheet((dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheetBSS());
    }

    private static String resource(String name) {
        return Objects.requireNonNull(MainWindow.class.getResource(name)).toExternalForm();
    }
}
