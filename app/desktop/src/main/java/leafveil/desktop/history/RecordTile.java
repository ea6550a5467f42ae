package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.dayText;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.line;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Dimension2D;
import javafx.geometry.Pos;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import leafveil.desktop.work.FindingText;
import leafveil.desktop.work.RecordStore;
import leafveil.records.history.LeafRecord;
import leafveil.records.history.Outcome;
import leafveil.records.history.PlantDetails;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignI;

/** One record in the grid: its thumbnail, its result, and where and when it was taken. */
final class RecordTile extends VBox {
    static final Dimension2D SIZE = new Dimension2D(138, 180);

    private static final PseudoClass LONG = PseudoClass.getPseudoClass("long");

    /** A longer result gets smaller letters, to fit its two lines. */
    private static final int USUAL_LETTERS = 26;

    private final ImageView thumbnail = new ImageView();
    private final StackPane result = styled(new StackPane(), "badge");
    private final StackPane confirmed = styled(new StackPane(icon(MaterialDesignA.ACCOUNT_CHECK)), "badge", "by-user");
    private final Label severity = styled(new Label(), "badge", "share");
    private final Label finding = styled(new Label(), "finding");
    private final Label origin = line("", Styles.TEXT_MUTED, "origin");

    RecordTile(RecordStore store, ObservableValue<@Nullable Long> id) {
        thumbnail.setManaged(false);
        StackPane frame = styled(
                new StackPane(icon(MaterialDesignI.IMAGE_OUTLINE, "quiet"), thumbnail, result, confirmed, severity),
                "frame");
        StackPane.setAlignment(result, Pos.TOP_LEFT);
        StackPane.setAlignment(confirmed, Pos.TOP_RIGHT);
        StackPane.setAlignment(severity, Pos.BOTTOM_RIGHT);
        Stream.of(result, confirmed).forEach(badge -> badge.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE));
        finding.setWrapText(true);
        getChildren().addAll(frame, finding, origin);
        thumbnail.imageProperty().bind(store.thumbnail(id));
        thumbnail.imageProperty().subscribe((_, _) -> fill(frame));
        frame.layoutBoundsProperty().subscribe((_, _) -> fill(frame));
        store.follow(id).subscribe(this::show);
    }

    /** Shows as much of the picture's middle as covers the frame. */
    private void fill(Region frame) {
        Image image = thumbnail.getImage();
        if (image != null && frame.getWidth() > 0 && frame.getHeight() > 0) {
            double scale = Math.min(image.getWidth() / frame.getWidth(), image.getHeight() / frame.getHeight());
            double width = scale * frame.getWidth();
            double height = scale * frame.getHeight();
            thumbnail.setViewport(
                    new Rectangle2D((image.getWidth() - width) / 2, (image.getHeight() - height) / 2, width, height));
            thumbnail.setFitWidth(frame.getWidth());
            thumbnail.setFitHeight(frame.getHeight());
        }
    }

    private void show(@Nullable LeafRecord record) {
        result.setVisible(record != null);
        confirmed.setVisible(record != null && record.confirmed());
        Double share = record == null || record.outcome() != Outcome.SICK ? null : record.severity();
        severity.setVisible(share != null);
        severity.setText(share == null ? "" : FindingText.percent(share));
        finding.setText(record == null ? "" : FindingText.brief(record));
        finding.pseudoClassStateChanged(LONG, finding.getText().length() > USUAL_LETTERS);
        origin.setText(record == null ? "" : originOf(record.details()));
        setAccessibleText(finding.getText() + ", " + origin.getText());
        if (record != null) {
            result.getChildren().setAll(FindingText.iconOf(record));
        }
    }

    private static String originOf(PlantDetails details) {
        return dayText(details.date()) + (details.field().isEmpty() ? "" : " · " + details.field());
    }
}
