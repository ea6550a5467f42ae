package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;

import java.util.Objects;
import leafveil.common.wording.Formats;
import leafveil.models.spec.Health;
import leafveil.models.spec.ModelMetadata;
import leafveil.sdk.diagnosis.Finding;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignH;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;

/** Findings in the window's words. */
public final class FindingText {
    private FindingText() {}

    /** In a few words, for a list. */
    public static String brief(Finding finding) {
        String label = finding.label();
        return switch (finding.status()) {
            case UNREADABLE -> text("brief.unreadable");
            case NOT_A_LEAF -> text(label == null ? "brief.noLeaf" : "brief.otherCrop");
            case DIAGNOSED -> Formats.title(Objects.requireNonNull(label));
            case UNSURE ->
                label == null || label.equals(ModelMetadata.OTHER)
                        ? text("brief.unsure")
                        : text("brief.perhaps", Formats.title(label));
        };
    }

    public static String withConfidence(Finding finding, @Nullable Double confidence) {
        return confidence == null ? brief(finding) : text("brief.withConfidence", brief(finding), percent(confidence));
    }

    /** No model is ever certain, so this stops short of 100%. */
    public static String percent(double probability) {
        return probability >= 0.995
                ? text("percent.nearlyAll")
                : probability < 0.005 ? text("percent.nearlyNone") : text("percent", probability);
    }

    /** A shape as well as a colour, so that neither has to be seen to be understood. */
    public static FontIcon iconOf(Finding finding) {
        return switch (finding.status()) {
            case UNREADABLE -> icon(MaterialDesignF.FILE_ALERT_OUTLINE, "bad");
            case NOT_A_LEAF -> icon(MaterialDesignL.LEAF_OFF, "quiet");
            case UNSURE ->
                icon(
                        finding.label() == null
                                ? MaterialDesignC.CAMERA_RETAKE_OUTLINE
                                : MaterialDesignH.HELP_CIRCLE_OUTLINE,
                        "quiet");
            case DIAGNOSED ->
                finding.health() == Health.HEALTHY
                        ? icon(MaterialDesignC.CHECK_CIRCLE, "good")
                        : icon(MaterialDesignA.ALERT, "ailing");
        };
    }
}
