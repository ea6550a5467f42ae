package leafveil.desktop.classroom;

import static leafveil.classroom.course.Texts.text;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.shownAs;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.controls.Popover;
import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.stage.Stage;
import leafveil.classroom.course.Glossary;
import leafveil.classroom.handout.Handout;
import leafveil.classroom.lessons.Course;
import leafveil.classroom.lessons.LessonPlan;
import leafveil.classroom.lessons.Topic;
import leafveil.desktop.kit.Chooser;
import leafveil.desktop.kit.SerialExecutor;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignB;
import org.kordamp.ikonli.materialdesign2.MaterialDesignE;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignH;
import org.kordamp.ikonli.materialdesign2.MaterialDesignP;

/** The choice of lesson and lesson plan, and the teacher's tools. */
final class Toolbar extends HBox {
    final ToggleButton teacher = tipped("teacher", new ToggleButton(text("page.teacher")), MaterialDesignE.EYE_OUTLINE);
    final ToggleButton hex = tipped("hex", new ToggleButton(text("page.hex")), MaterialDesignH.HEXADECIMAL);
    final Button glossary = tipped("glossary", new Button(), MaterialDesignB.BOOK_OPEN_VARIANT);
    final Button project = tipped("project", new Button(), MaterialDesignF.FULLSCREEN);

    private final Course course;
    private final ComboBox<Topic> topics = named("topics", styled(new ComboBox<>(), "topics"));
    private final Label notice = named("class-notice", styled(new Label(), Styles.TEXT_MUTED, "notice"));
    private final SerialExecutor disk = new SerialExecutor("handout");
    private boolean updating;

    /** Calls {@code moved} when it has changed the course's place or plan. */
    Toolbar(Course course, Chooser chooser, Runnable moved) {
        this.course = course;
        getStyleClass().add("row");
        topics.setConverter(shownAs(Topic::title));
        topics.setVisibleRowCount(Topic.values().length);
        topics.setAccessibleText(text("page.lesson"));
        topics.setMinWidth(USE_PREF_SIZE);
        topics.setOnAction(_ -> {
            if (!updating) {
                course.open(topics.getValue(), 0);
                moved.run();
            }
        });
        List<LessonPlan> plans = List.of(LessonPlan.values());
        var paths = new Segments(
                "plan",
                plans.stream().map(plan -> text("page.minutes", plan.minutes())).toList(),
                plans.indexOf(course.plan()),
                index -> {
                    course.follow(plans.get(index));
                    moved.run();
                });
        plans.forEach(plan ->
                paths.getButtons().get(plans.indexOf(plan)).setTooltip(new Tooltip(text("page.plan", plan.minutes()))));
        Button handout = tipped("handout", new Button(), MaterialDesignP.PRINTER_OUTLINE);
        handout.setOnAction(
                _ -> chooser.saveAs("handout.save", "leafveil-handout.pdf").ifPresent(this::saveHandout));
        Popover terms = glossaryPopover();
        glossary.setOnAction(_ -> {
            if (terms.isShowing()) {
                terms.hide();
            } else {
                terms.show(glossary);
            }
        });
        project.setOnAction(_ -> {
            var stage = (Stage) getScene().getWindow();
            stage.setFullScreenExitHint("");
            stage.setFullScreen(!stage.isFullScreen());
        });
        Stream.of(teacher, hex).forEach(toggle -> toggle.managedProperty().bind(toggle.visibleProperty()));
        getChildren().addAll(topics, paths, spacer(), notice, teacher, hex, glossary, handout, project);
    }

    void update() {
        updating = true;
        if (!topics.getItems().equals(course.plan().topics())) {
            topics.getItems().setAll(course.plan().topics());
        }
        topics.setValue(course.topic());
        updating = false;
        tell("");
    }

    /** Gives a button its id, its icon, and a tooltip that names it for a screen reader too. */
    static <B extends ButtonBase> B tipped(String name, B button, Ikon ikon) {
        String tip = text("page." + name + ".tip");
        button.setGraphic(icon(ikon));
        button.setTooltip(new Tooltip(tip));
        button.setAccessibleText(tip);
        button.setMinWidth(USE_PREF_SIZE);
        button.setMaxHeight(Double.MAX_VALUE);
        return named("class-" + name, button);
    }

    private void saveHandout(Path file) {
        disk.run(
                () -> {
                    Handout.write(file);
                    return file;
                },
                saved -> tell(text("page.saved", saved.getFileName())),
                failure -> tell(Captions.sentenceOf(failure)));
    }

    private void tell(String words) {
        notice.setText(words);
        notice.setTooltip(words.isEmpty() ? null : new Tooltip(words));
    }

    private static Popover glossaryPopover() {
        var terms = named("glossary", styled(new GridPane(), "glossary"));
        for (Glossary.Term term : Glossary.TERMS) {
            terms.addRow(terms.getRowCount(), styled(new Label(term.word()), "section"), new Label(term.meaning()));
        }
        var popup = new Popover(terms);
        popup.setHeaderAlwaysVisible(false);
        popup.setDetachable(false);
        popup.setAnimated(false);
        popup.setArrowLocation(Popover.ArrowLocation.TOP_RIGHT);
        return popup;
    }
}
