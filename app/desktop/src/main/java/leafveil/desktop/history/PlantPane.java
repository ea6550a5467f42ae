package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.scrolling;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.common.wording.Explanations;
import leafveil.desktop.kit.FxImages;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.work.FindingText;
import leafveil.records.history.History;
import leafveil.records.history.PlantRecord;
import leafveil.records.history.SavedLeaf;
import leafveil.sdk.diagnosis.PlantVerdict;
import org.jspecify.annotations.Nullable;

/** One saved plant: its verdict and note, and its first leaves with their maps. */
final class PlantPane extends VBox {
    private static final int LEAVES_SHOWN = 12;
    private static final int SIDE = 132;

    final ObjectProperty<@Nullable PlantRecord> plant = new SimpleObjectProperty<>();

    private final History history;
    private final SerialExecutor executor = new SerialExecutor("plant");
    private final VBox content = column();

    PlantPane(History history) {
        this.history = history;
        getStyleClass().addAll("panel", "plant-pane");
        getChildren().add(scrolling(content));
        plant.subscribe(now -> {
            if (now != null) {
                show(now);
            }
        });
    }

    private void show(PlantRecord shown) {
        PlantVerdict verdict = shown.verdict();
        Label headline = label(FindingText.brief(verdict), "subhead");
        headline.setGraphic(FindingText.iconOf(verdict));
        content.getChildren().setAll(headline);
        if (shown.leaves().size() > 1) {
            content.getChildren().add(muted(sentence(Explanations.of(verdict))));
        }
        if (!shown.details().note().isEmpty()) {
            content.getChildren()
                    .add(named("plant-note", styled(column(label(shown.details().note())), "advice")));
        }
        List<SavedLeaf> leaves = shown.leaves().stream().limit(LEAVES_SHOWN).toList();
        executor.runLatest(
                () -> {
                    List<List<Image>> images = new ArrayList<>();
                    for (SavedLeaf leaf : leaves) {
                        images.add(history.shot(leaf).pictures(2 * SIDE).stream()
                                .map(FxImages::of)
                                .toList());
                    }
                    return images;
                },
                images -> {
                    IntStream.range(0, leaves.size())
                            .forEach(index -> content.getChildren().add(leaf(leaves.get(index), images.get(index))));
                    if (shown.leaves().size() > leaves.size()) {
                        content.getChildren()
                                .add(muted(text("history.more", shown.leaves().size() - leaves.size())));
                    }
                },
                failure -> content.getChildren().add(muted(sentence(failure))));
    }

    private static Node leaf(SavedLeaf leaf, List<Image> images) {
        HBox pictures = row();
        for (Image image : images) {
            ImageView view = FxImages.view(SIDE);
            view.setImage(image);
            pictures.getChildren().add(FxImages.frame(SIDE, view));
        }
        return new VBox(
                3,
                pictures,
                label(FindingText.withConfidence(leaf, leaf.confidence())),
                styled(new Label(leaf.name()), Styles.TEXT_MUTED, Styles.TEXT_SMALL));
    }
}
