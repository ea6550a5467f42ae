package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.figure;
import static leafveil.desktop.kit.Widgets.named;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import leafveil.classroom.primitives.EncryptedSum;
import leafveil.common.wording.Formats;

/** Homomorphic operations, until the noise budget is spent. */
final class EncryptionLesson extends Lesson {
    private List<EncryptedSum> story = List.of();

    EncryptionLesson(LessonContext context) {
        super(context);
        IntegerProperty first = dial("class.encryption.a", 0, 99, List.of(12));
        IntegerProperty second = dial("class.encryption.b", 0, 99, List.of(30));
        Runnable encrypt = () -> {
            int a = first.get();
            int b = second.get();
            run(() -> EncryptedSum.story(a, b), told -> {
                story = told;
                steps.set(told.size());
                showSoFar();
            });
        };
        Stream.of(first, second).forEach(number -> number.subscribe(encrypt));
        step.subscribe(this::showSoFar);
        encrypt.run();
    }

    private void showSoFar() {
        EncryptedSum now = story.get(step.get());
        List<String> steps = IntStream.range(0, story.size())
                .mapToObj(
                        i -> text("class.encryption." + story.get(i).operation().name(), i - 1))
                .toList();
        var chart = Charts.bars(
                steps,
                text("class.encryption.budget"),
                story.stream()
                        .limit(step.get() + 1L)
                        .map(EncryptedSum::budgetBits)
                        .toList());
        boolean spent = now.budgetBits() == 0;
        show(
                column(
                        abreast(
                                figure(Formats.count(now.expected()), text("class.encryption.expected")),
                                named(
                                        "decrypted",
                                        figure(Formats.count(now.decrypted()), text("class.encryption.decrypted"))),
                                figure(Formats.count(now.budgetBits()), text("class.encryption.left"))),
                        chart),
                text(
                        "class.encryption.moral."
                                + (spent ? "SPENT" : now.operation().name()),
                        EncryptedSum.FACTOR,
                        1 << EncryptedSum.MESSAGE_BITS));
    }
}
