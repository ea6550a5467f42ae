package leafveil.classroom.lessons;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import leafveil.classroom.course.Glossary;
import leafveil.classroom.course.Question;
import leafveil.classroom.course.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CourseTest {
    private final Course course = new Course(Materials.of(
            () -> {
                throw new AssertionError("moving ran an experiment");
            },
            ""));

    @ParameterizedTest
    @EnumSource(LessonPlan.class)
    void nextAndBackPassEveryStepWithoutRunningAnything(LessonPlan plan) {
        course.follow(plan);
        List<Step> all = plan.topics().stream()
                .flatMap(topic -> course.steps(topic).stream())
                .toList();

        for (Step step : all) {
            assertThat(course.step()).isSameAs(step);
            course.next();
        }
        assertThat(course.isAtEnd()).isTrue();
        for (Step step : all.reversed()) {
            assertThat(course.step()).isSameAs(step);
            course.back();
        }
        assertThat(course.isAtStart()).isTrue();
    }

    @Test
    void thePlansTakeFifteenAndFiftyMinutesAndTeachEveryToolBeforeTheRun() {
        assertThat(LessonPlan.values()).extracting(LessonPlan::minutes).containsExactly(15, 50);
        assertThat(LessonPlan.values())
                .allSatisfy(plan -> assertThat(plan.topics())
                        .startsWith(
                                Topic.PROBLEM,
                                Topic.SHARING,
                                Topic.ENCRYPTION,
                                Topic.WEIGHTS,
                                Topic.TRANSFER,
                                Topic.GATE,
                                Topic.RELU,
                                Topic.RUN)
                        .endsWith(Topic.RECAP));
    }

    @Test
    void theShortPlanCanBeTakenUpFromAnyStep() {
        for (Topic topic : Topic.values()) {
            for (int place = 0; place < topic.steps(Shown.MATERIALS).size(); place++) {
                course.follow(LessonPlan.FULL);
                course.open(topic, place);
                course.follow(LessonPlan.SHORT);

                assertThat(course.step().essential()).isTrue();
                assertThat(course.topic()).isEqualTo(LessonPlan.SHORT.topics().contains(topic) ? topic : Topic.RECAP);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Topic.class)
    void eachLessonHasAPredictionAndACheckWithOneRightChoice(Topic topic) {
        assertThat(course.steps(topic))
                .filteredOn(step -> step.kind() == Step.Kind.ASK)
                .map(Step::question)
                .allSatisfy(question ->
                        assertThat(question.choices()).hasSizeBetween(2, 3).containsOnlyOnce(question.answer()))
                .map(Question::kind)
                .containsExactlyInAnyOrder(Question.Kind.values());
    }

    @Test
    void theGlossaryFindsEachTermOnceAndLosesNoText() {
        String caption = "Masks hide shares; a mask is no masked value, and the Noise budget is no noise.";
        List<Glossary.Span> spans = Glossary.spansOf(caption);

        assertThat(spans.stream().map(Glossary.Span::text).collect(Collectors.joining()))
                .isEqualTo(caption);
        assertThat(spans)
                .filteredOn(span -> span.term() != null)
                .map(span -> span.term().word())
                .containsExactly("Mask", "Share", "Noise budget");
    }
}
