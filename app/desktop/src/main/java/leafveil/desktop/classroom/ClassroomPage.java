package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.button;
import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.shownAs;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.binding.Bindings;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.util.Duration;
import leafveil.desktop.kit.Chooser;
import leafveil.desktop.kit.NonNullValues;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.Photo;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.models.zoo.Zoo;
import leafveil.records.photos.PhotoSource;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignE;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignP;

/**
 * Shows the lessons on the chosen leaf. The font scales with the window, and a presenter's remote steps through them.
 */
public final class ClassroomPage extends VBox {
    private static final Duration PACE = Duration.seconds(2.5);
    private static final List<Topic> TOPICS = List.of(Topic.values());

    /** The page's width and height, in em. */
    private static final double COLUMNS = 60;

    private static final double LINES = 37;

    private final AppContext app;

    private final ObjectProperty<Topic> topic = new SimpleObjectProperty<>(Topic.WIRE);
    private final ObjectProperty<@Nullable Lesson> lesson = new SimpleObjectProperty<>();
    private final Map<Topic, Lesson> built = new EnumMap<>(Topic.class);
    private final DoubleProperty em = new SimpleDoubleProperty();
    private final ToggleButton teacher = toggle("class.teacher", MaterialDesignE.EYE_OUTLINE);
    private final ToggleButton play = toggle("class.play", MaterialDesignP.PLAY_OUTLINE);
    private final Label about = named("class-about", styled(new Label(), Styles.TEXT_MUTED, "about"));
    private final EventHandler<KeyEvent> keys = this::press;
    private @Nullable Photo photo;

    public ClassroomPage(AppContext app, Chooser chooser) {
        this(app);
    }

    public ClassroomPage(AppContext app) {
        this.app = app;
        getStyleClass().add("classroom");
        getStylesheets().add("leafveil/desktop/classroom/classroom.css");
        em.bind(Bindings.max(
                11,
                Bindings.min(widthProperty().divide(COLUMNS), heightProperty().divide(LINES))));
        styleProperty().bind(em.map(size -> "-fx-font-size: " + size.intValue() + "px"));

        var slide = grown(new BorderPane());
        slide.setMinSize(0, 0);
        slide.centerProperty().bind(lesson);
        getChildren().addAll(header(), slide, footer());

        var player = new Timeline(new KeyFrame(PACE, _ -> play.setSelected(stepWithin(1))));
        player.setCycleCount(Animation.INDEFINITE);
        play.selectedProperty().subscribe(on -> {
            player.stop();
            if (on) {
                player.play();
            }
        });
        topic.subscribe(this::showTopic);
        app.selected.subscribe(this::showTopic);
        sceneProperty().subscribe((old, now) -> {
            if (old != null) {
                old.removeEventFilter(KeyEvent.KEY_PRESSED, keys);
            }
            if (now != null) {
                now.addEventFilter(KeyEvent.KEY_PRESSED, keys);
            }
            showTopic();
        });
    }

    private Node header() {
        var topics = named("topics", styled(new ComboBox<>(FXCollections.observableList(TOPICS)), "topics"));
        topics.setConverter(shownAs(each -> (TOPICS.indexOf(each) + 1) + ". " + text("class.topic." + each.name())));
        topics.setVisibleRowCount(TOPICS.size());
        topics.setAccessibleText(text("class.topics"));
        topics.valueProperty().bindBidirectional(topic);
        return row(topics, spacer(), teacher, button("class.project", MaterialDesignF.FULLSCREEN, this::project));
    }

    private Node footer() {
        Label place = named("place", new Label());
        place.setMinWidth(USE_PREF_SIZE);
        place.textProperty()
                .bind(NonNullValues.in(lesson)
                        .flatMap(now -> Bindings.createStringBinding(
                                () -> text("class.place", now.step.get() + 1, now.steps.get()), now.step, now.steps)));
        return row(
                about,
                spacer(),
                place,
                button("class.back", MaterialDesignC.CHEVRON_LEFT, () -> step(-1)),
                play,
                styled(button("class.next", MaterialDesignC.CHEVRON_RIGHT, () -> step(1)), Styles.ACCENT));
    }

    /** Lessons run when they are first shown, and afresh for another leaf. */
    private void showTopic() {
        play.setSelected(false);
        if (getScene() == null) {
            return;
        }
        Photo chosen = app.selected.get().stream().findFirst().orElse(null);
        if (!Objects.equals(chosen, photo)) {
            built.clear();
            photo = chosen;
        }
        var sample = new PhotoSource.Drawn(DrawnLeaf.EARLY_BLIGHT);
        String model = Zoo.laboratoryModelFor(chosen == null ? "" : chosen.model);
        about.setText(text("class.about", chosen == null ? text("class.sample") : chosen.name()));
        var context = new LessonContext(
                () -> chosen == null ? sample.read() : app.pictures.of(chosen), model, teacher.selectedProperty(), em);
        lesson.set(built.computeIfAbsent(topic.get(), each -> each.build(context)));
    }

    private void step(int direction) {
        play.setSelected(false);
        if (!stepWithin(direction)) {
            int next = TOPICS.indexOf(topic.get()) + direction;
            if (next >= 0 && next < TOPICS.size()) {
                topic.set(TOPICS.get(next));
                Lesson entered = Objects.requireNonNull(lesson.get());
                entered.step.set(direction > 0 ? 0 : entered.steps.get() - 1);
            }
        }
    }

    /** False at the lesson's end. */
    private boolean stepWithin(int direction) {
        Lesson now = Objects.requireNonNull(lesson.get());
        int next = now.step.get() + direction;
        if (next < 0 || next >= now.steps.get()) {
            return false;
        }
        now.step.set(next);
        return true;
    }

    private void project() {
        var stage = (Stage) getScene().getWindow();
        stage.setFullScreenExitHint("");
        stage.setFullScreen(!stage.isFullScreen());
    }

    /** Clickers send the page keys or the arrows, and F5 to begin. A slider with the focus keeps its arrows. */
    private void press(KeyEvent key) {
        boolean arrowOnSlider = key.getCode().isArrowKey() && key.getTarget() instanceof Slider;
        if (key.isShortcutDown() || key.isAltDown() || arrowOnSlider) {
            return;
        }
        switch (key.getCode()) {
            case PAGE_DOWN, RIGHT -> step(1);
            case PAGE_UP, LEFT -> step(-1);
            case P -> play.fire();
            case T -> teacher.fire();
            case F5 -> project();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private static ToggleButton toggle(String key, Ikon ikon) {
        var toggle = named(key.replace('.', '-'), new ToggleButton(text(key), icon(ikon)));
        toggle.setMinWidth(USE_PREF_SIZE);
        return toggle;
    }
}
