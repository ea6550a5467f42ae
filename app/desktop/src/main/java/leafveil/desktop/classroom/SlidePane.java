package leafveil.desktop.classroom;

import static leafveil.classroom.course.Texts.text;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import javafx.util.Duration;
import leafveil.classroom.course.Question;
import leafveil.classroom.course.Slide;
import leafveil.classroom.course.Step;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Mark;
import leafveil.classroom.lessons.Course;
import org.kordamp.ikonli.materialdesign2.MaterialDesignI;

/** One step: its title or question, its drawing and its caption. */
final class SlidePane extends VBox {
    /** A slide that comes sooner than this replaces the last one without a flicker. */
    private static final Duration PATIENCE = Duration.millis(250);

    /** For the page to place beside its buttons. */
    final StepControls controls;

    private final Label kind = styled(new Label(), "kind");
    private final Label title = named("step", label("", "step-title"));
    private final Label place = named("place", styled(new Label(), Styles.TEXT_MUTED));
    private final DrawingView view;
    private final VBox message = named("class-message", styled(new VBox(), "waiting"));
    private final TextFlow caption = named("class-caption", styled(new TextFlow(), "step-caption"));
    private final SlideLoader loader = new SlideLoader();
    private final PauseTransition patience = new PauseTransition(PATIENCE);
    private final ToggleButton teacher;
    private final ToggleButton hex;
    /** The steps whose experiments have been started. */
    private List<Step> prepared = List.of();

    /** Each toggle shows only while a drawing has marks for it. {@code answered} hears that the class has chosen. */
    SlidePane(ToggleButton teacher, ToggleButton hex, Runnable answered) {
        this.teacher = teacher;
        this.hex = hex;
        view = new DrawingView(teacher.selectedProperty(), hex.selectedProperty());
        controls = new StepControls(answered, this::load);
        view.setOnMouseClicked(_ -> replay());
        patience.setOnFinished(_ -> tell(new ProgressIndicator(), muted(text("page.running"))));
        Stream.of(kind, place).forEach(each -> each.setMinWidth(USE_PREF_SIZE));
        shownWhen(kind.textProperty().isNotEmpty(), kind);
        var board = named("board", grown(styled(new StackPane(view, message), "board")));
        board.setMinSize(0, 0);
        board.setPrefSize(0, 0);
        getChildren().addAll(styled(row(kind, title, spacer(), place), "heading"), board, caption);
        setMinSize(0, 0);
        grown(styled(this, "column"));
    }

    void show(Course course) {
        Step step = course.step();
        if (!prepared.contains(step)) {
            loader.abandon();
            prepared = course.steps(course.topic());
            prepared.stream().skip(course.place() + 1L).forEach(loader::prepare);
        }
        Question question = step.question();
        String badge = question != null ? question.kind().name() : step.kind() == Step.Kind.EXPLORE ? "EXPLORE" : "";
        kind.setText(badge.isEmpty() ? "" : text("kind." + badge));
        title.setText(step.title());
        place.setText(text(
                "page.place", course.place() + 1, course.steps(course.topic()).size()));
        controls.show(step);
        load(step, step.start(), true);
    }

    boolean isLoading() {
        return loader.isLoading();
    }

    void replay() {
        view.replay();
    }

    /** Stops the experiments that are running. */
    void abandon() {
        loader.abandon();
        prepared = List.of();
    }

    private void load(Step step, int dial, boolean animated) {
        patience.playFromStart();
        loader.load(
                step,
                dial,
                slide -> show(step, slide, animated),
                failure -> tell(
                        icon(MaterialDesignI.INFORMATION_OUTLINE, "large", "quiet"),
                        label(Captions.sentenceOf(failure), "step-title")));
    }

    private void show(Step step, Slide slide, boolean animated) {
        patience.stop();
        message.setVisible(false);
        view.show(slide.drawing(), animated);
        controls.offer(slide.dial());
        teacher.setVisible(view.has(Mark.Layer.TEACHER));
        hex.setVisible(view.has(Mark.Layer.HEX));
        caption.getChildren().clear();
        controls.wasRight()
                .ifPresent(right -> caption.getChildren()
                        .add(styled(
                                new Text(text(right ? "page.right" : "page.wrong") + " "), right ? "right" : "wrong")));
        caption.getChildren().addAll(Captions.of(slide.caption()));
        if (step.kind() == Step.Kind.ASK && slide.caption().isEmpty()) {
            caption.getChildren().add(styled(new Text(text("page.vote")), "vote"));
        }
    }

    private void tell(Node symbol, Label words) {
        patience.stop();
        view.show(new Drawing(), false);
        caption.getChildren().clear();
        message.getChildren().setAll(symbol, words);
        message.setVisible(true);
    }
}
