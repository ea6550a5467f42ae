package leafveil.desktop.diagnose;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;

import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import leafveil.desktop.kit.NonNullValues;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.FindingText;
import leafveil.desktop.work.OutageText;
import leafveil.desktop.work.Photo;
import leafveil.models.backbone.Backbone;
import leafveil.models.spec.ModelMetadata;
import leafveil.protocol.api.error.ServerException;
import leafveil.records.history.LeafRecord;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.Finding;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;

/** All that decides how a photo reads in the queue: its state, its record, and the outage that holds it. */
record PhotoStatus(
        Photo.State state,
        @Nullable LeafRecord record,
        @Nullable ServerException outage) {
    /** Null while there is no photo. */
    static ObservableValue<@Nullable PhotoStatus> of(AppContext context, ObservableValue<@Nullable Photo> photo) {
        ObservableValue<Photo.@Nullable State> state = NonNullValues.in(photo).flatMap(now -> now.state);
        ObservableValue<@Nullable LeafRecord> record =
                context.store.follow(NonNullValues.in(photo).flatMap(now -> now.saved));
        ObservableValue<@Nullable ServerException> outage = context.dispatcher.status.outage;
        // A binding would be collected, and stop, once only its listeners were left.
        ObjectProperty<@Nullable PhotoStatus> status = new SimpleObjectProperty<>();
        Runnable update = () -> {
            Photo.State now = state.getValue();
            status.set(now == null ? null : new PhotoStatus(now, record.getValue(), outage.getValue()));
        };
        state.subscribe(_ -> update.run());
        record.subscribe((_, _) -> update.run());
        outage.subscribe((_, _) -> update.run());
        return status;
    }

    /** The record, if the user has given it a label. */
    Optional<LeafRecord> reviewed() {
        return Optional.ofNullable(record).filter(LeafRecord::confirmed);
    }

    Optional<Finding> finding() {
        return reviewed()
                .map(Finding.class::cast)
                .or(() -> state instanceof Photo.State.Done done ? Optional.of(done.diagnosis()) : Optional.empty());
    }

    String brief() {
        return reviewed().isEmpty()
                        && state instanceof Photo.State.Done(Diagnosis diagnosis)
                        && diagnosis.problem() == null
                ? FindingText.brief(diagnosis)
                : headline();
    }

    String headline() {
        return reviewed().map(FindingText::brief).orElseGet(() -> switch (state) {
            case Photo.State.Plain.HELD -> OutageText.brief(outage);
            case Photo.State.Plain plain -> text("state." + plain.name());
            case Photo.State.Failed _ -> text("state.failed");
            case Photo.State.Done(Diagnosis diagnosis) -> headlineOf(diagnosis);
        });
    }

    /** What it means, and what to do. */
    String detail() {
        return switch (state) {
            case Photo.State.Plain.HELD -> OutageText.detail(outage);
            case Photo.State.Plain plain -> text("state." + plain.name() + ".detail");
            case Photo.State.Failed failed -> failed.cause();
            case Photo.State.Done(Diagnosis diagnosis) -> detailOf(diagnosis);
        };
    }

    Node symbol() {
        return reviewed().map(FindingText::iconOf).orElseGet(() -> switch (state) {
            case Photo.State.Plain.QUEUED -> icon(MaterialDesignC.CLOCK_OUTLINE, "quiet");
            case Photo.State.Plain.WORKING -> icon(MaterialDesignL.LOCK_OUTLINE, "good");
            case Photo.State.Plain.HELD -> icon(OutageText.ikon(outage), "quiet");
            case Photo.State.Plain.CANCELLED -> icon(MaterialDesignC.CANCEL, "quiet");
            case Photo.State.Failed _ -> icon(MaterialDesignA.ALERT_OCTAGON_OUTLINE, "bad");
            case Photo.State.Done done -> FindingText.iconOf(done.diagnosis());
        });
    }

    private static String headlineOf(Diagnosis diagnosis) {
        return switch (diagnosis.status()) {
            case UNREADABLE -> text("state.unreadable");
            case DIAGNOSED -> FindingText.brief(diagnosis);
            case UNSURE -> text(diagnosis.label() == null ? "state.retake" : "brief.unsure");
            case NOT_A_LEAF ->
                diagnosis.model() == null || diagnosis.problem() != null
                        ? text("brief.noLeaf")
                        : text("state.otherCrop", cropOf(diagnosis.model()));
        };
    }

    private static String detailOf(Diagnosis diagnosis) {
        ModelMetadata model = diagnosis.model();
        String label = diagnosis.label();
        if (model == null
                || label == null
                || diagnosis.problem() != null
                || (model.extractor().equals(Backbone.NAME) && diagnosis.status() != Diagnosis.Status.DIAGNOSED)) {
            return FindingText.sentences(FindingText.explanations().explain(diagnosis));
        }
        if (label.equals(ModelMetadata.OTHER)) {
            return text("state.otherCrop.detail", cropOf(model));
        }
        if (diagnosis.status() == Diagnosis.Status.UNSURE) {
            return text("state.unsure.detail", FindingText.nameOf(label));
        }
        Double confidence = diagnosis.confidence();
        String crop = FindingText.titleOf(model.crop());
        return confidence == null
                ? text("state.labelOnly", crop, model.name())
                : text("state.confidence", crop, FindingText.percent(confidence), model.name());
    }

    private static String cropOf(ModelMetadata model) {
        return FindingText.nameOf(model.crop());
    }
}
