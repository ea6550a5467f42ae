package leafveil.classroom.lessons;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import leafveil.classroom.course.Slide;
import leafveil.classroom.course.Step;
import leafveil.classroom.drawing.Element;
import leafveil.classroom.drawing.Mark;
import leafveil.images.drawn.DrawnLeaf;

/** A slide, read as a viewer would: by the words and numbers in its drawing. */
record Shown(Slide slide) {
    /** The smallest model, so that its one recorded run is quick. */
    static final Materials MATERIALS = new Materials(() -> DrawnLeaf.EARLY_BLIGHT.draw(256), "tomato-small");

    private static final Pattern NUMBER = Pattern.compile("−?\\d+(?:,\\d{3})*(?:\\.\\d+)?");

    /** Makes every step of a lesson once, as a walk through it would. */
    static Map<String, Shown> walk(List<Step> steps) throws IOException {
        Map<String, Shown> slides = new HashMap<>();
        for (Step step : steps) {
            Slide slide = step.slide();
            assertThat(slide.drawing().marks()).as(step.name()).isNotEmpty();
            assertThat(slide.dial() != null).as(step.name()).isEqualTo(step.kind() == Step.Kind.EXPLORE);
            assertThat(slide.caption()).doesNotContain("{").hasSizeLessThan(200);
            slides.put(step.name(), new Shown(slide));
        }
        return slides;
    }

    static Shown at(List<Step> steps, String name, int dial) throws IOException {
        return new Shown(step(steps, name).slideAt(dial));
    }

    /** The choice that a lesson's prediction marks as right. */
    static String prediction(List<Step> steps) {
        return step(steps, "predict").question().answer();
    }

    static List<Double> numbersIn(String text) {
        return NUMBER.matcher(text)
                .results()
                .map(match -> Double.valueOf(match.group().replace(",", "").replace('−', '-')))
                .toList();
    }

    static List<Integer> integersIn(String text) {
        return numbersIn(text).stream().map(Double::intValue).toList();
    }

    String caption() {
        return slide.caption();
    }

    <E extends Element> List<E> elements(String name, Class<E> kind) {
        return slide.drawing().marks().stream()
                .filter(mark -> mark.name().equals(name) && mark.layer() != Mark.Layer.HEX)
                .map(Mark::element)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    List<String> words(String name) {
        return elements(name, Element.Words.class).stream()
                .map(Element.Words::text)
                .toList();
    }

    String word(String name) {
        assertThat(words(name)).as(name).hasSize(1);
        return words(name).getFirst();
    }

    int number(String name) {
        return integersIn(word(name)).getLast();
    }

    int[] pixels(String caption) {
        return elements(caption, Element.Image.class).getFirst().picture().toArgb();
    }

    /** Of the marks that have one, in their order. */
    List<String> names() {
        return slide.drawing().marks().stream()
                .map(Mark::name)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    private static Step step(List<Step> steps, String name) {
        return steps.stream()
                .filter(step -> step.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
