package leafveil.classroom.lessons;

import java.util.List;
import java.util.Locale;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Step;
import leafveil.classroom.course.Texts;
import leafveil.models.backbone.BackboneStore;

/** The lessons, in the order of the story: the problem, the tools, the whole run, the attacks and the costs. */
public enum Topic {
    PROBLEM(2, 3),
    SHARING(2, 3),
    ENCRYPTION(1, 3),
    WEIGHTS(1, 3),
    TRANSFER(2, 3),
    GATE(2, 4),
    RELU(1, 3),
    RUN(3, 6),
    BACKBONE(0, 3),
    REUSE(0, 2),
    EXTRACTION(0, 2),
    CHEAT(0, 4),
    COST(0, 2),
    FUSION(0, 2),
    ACTIVATIONS(0, 2),
    PROTOCOLS(0, 2),
    RECAP(1, 3);

    final int shortMinutes;
    final int fullMinutes;

    Topic(int shortMinutes, int fullMinutes) {
        this.shortMinutes = shortMinutes;
        this.fullMinutes = fullMinutes;
    }

    /** With its number, which is the same in both lesson plans. */
    public String title() {
        return (List.of(values()).indexOf(this) + 1) + ". " + Texts.text(key() + ".title");
    }

    /** Its idea in a sentence or two. */
    public String summary() {
        return Texts.text(key() + ".summary");
    }

    /** Nothing runs until a step's slide is asked for. */
    public List<Step> steps(Materials materials) {
        Lesson lesson = switch (this) {
            case PROBLEM -> new ProblemLesson(materials);
            case SHARING -> new SharingLesson(materials);
            case ENCRYPTION -> new EncryptionLesson();
            case WEIGHTS -> new WeightsLesson();
            case TRANSFER -> new TransferLesson();
            case GATE -> new GateLesson();
            case RELU -> new ReluLesson();
            case RUN -> new RunLesson(materials);
            case BACKBONE -> new BackboneLesson(materials, BackboneStore.standard());
            case REUSE -> new ReuseLesson(materials);
            case EXTRACTION -> new ExtractionLesson();
            case CHEAT -> new CheatLesson();
            case COST -> new CostLesson(CostLesson.MODELS);
            case FUSION -> new FusionLesson();
            case ACTIVATIONS -> new ActivationLesson();
            case PROTOCOLS -> new ProtocolsLesson(materials);
            case RECAP -> new RecapLesson(materials);
        };
        return lesson.steps();
    }

    private String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
