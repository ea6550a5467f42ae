package leafveil.desktop.diagnose;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;

import javafx.scene.Node;
import leafveil.common.wording.Explanations;
import leafveil.common.wording.Formats;
import leafveil.desktop.work.FindingText;
import leafveil.desktop.work.Photo;
import leafveil.models.backbone.Backbone;
import leafveil.models.spec.ModelMetadata;
import leafveil.sdk.diagnosis.Diagnosis;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;

/** A photo's state in words and as an icon. */
final class PhotoStateText {
    private PhotoStateText() {}

    static String brief(Photo.State state) {
        return state instanceof Photo.State.Done(Diagnosis diagnosis) && diagnosis.problem() == null
                ? FindingText.brief(diagnosis)
                : headline(state);
    }

    static String headline(Photo.State state) {
        return switch (state) {
            case Photo.State.Plain plain -> text("state." + plain.name());
            case Photo.State.Failed _ -> text("state.failed");
            case Photo.State.Done(Diagnosis diagnosis) ->
                switch (diagnosis.status()) {
                    case UNREADABLE -> text("state.unreadable");
                    case DIAGNOSED -> FindingText.brief(diagnosis);
                    case UNSURE -> text(diagnosis.label() == null ? "state.retake" : "brief.unsure");
                    case NOT_A_LEAF ->
                        diagnosis.model() == null || diagnosis.problem() != null
                                ? text("brief.noLeaf")
                                : text("state.otherCrop", diagnosis.model().crop());
                };
        };
    }

    /** What it means, and what to do. */
    static String detail(Photo.State state) {
        return switch (state) {
            case Photo.State.Plain plain -> text("state." + plain.name() + ".detail");
            case Photo.State.Failed failed -> failed.cause();
            case Photo.State.Done(Diagnosis diagnosis) -> detail(diagnosis);
        };
    }

    static Node iconOf(Photo.State state) {
        return switch (state) {
            case Photo.State.Plain.QUEUED -> icon(MaterialDesignC.CLOCK_OUTLINE, "quiet");
            case Photo.State.Plain.WORKING -> icon(MaterialDesignL.LOCK_OUTLINE, "good");
            case Photo.State.Plain.HELD -> icon(MaterialDesignC.CLOUD_OFF_OUTLINE, "quiet");
            case Photo.State.Plain.CANCELLED -> icon(MaterialDesignC.CANCEL, "quiet");
            case Photo.State.Failed _ -> icon(MaterialDesignA.ALERT_OCTAGON_OUTLINE, "bad");
            case Photo.State.Done done -> FindingText.iconOf(done.diagnosis());
        };
    }

    private static String detail(Diagnosis diagnosis) {
        ModelMetadata model = diagnosis.model();
        String label = diagnosis.label();
        if (diagnosis.problem() != null) {
            return text("problem." + diagnosis.problem().name());
        }
        if (model == null || label == null) {
            return sentence(Explanations.of(diagnosis));
        }
        if (model.extractor().equals(Backbone.NAME) && diagnosis.status() != Diagnosis.Status.DIAGNOSED) {
            return sentence(Explanations.of(diagnosis));
        }
        if (label.equals(ModelMetadata.OTHER)) {
            return text("state.otherCrop.detail", model.crop());
        }
        if (diagnosis.status() == Diagnosis.Status.UNSURE) {
            return text("state.unsure.detail", Formats.title(label));
        }
        Double confidence = diagnosis.confidence();
        return confidence == null
                ? text("state.labelOnly", Formats.title(model.crop()), model.name())
                : text("state.confidence", Formats.title(model.crop()), FindingText.percent(confidence), model.name());
    }
}
