package leafveil.desktop.accuracy;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.caption;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.scrolling;
import static leafveil.desktop.kit.Widgets.section;
import static leafveil.desktop.kit.Widgets.segments;
import static leafveil.desktop.kit.Widgets.shownAs;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.spacer;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.Chooser;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.Host;
import leafveil.protocol.api.session.ModelListing;

/** How far the results can be trusted: the shipped models' cards, and a trial on the user's photos. */
public final class AccuracyPage extends VBox {
    private enum View {
        CARD,
        ZOO,
        TRIAL
    }

    private final AppContext context;
    private final ObjectProperty<View> view = new SimpleObjectProperty<>(View.CARD);

    public AccuracyPage(AppContext context, Chooser chooser) {
        this.context = context;
        VBox card = column();
        VBox zoo = column();
        getChildren()
                .addAll(
                        row(
                                label(text("accuracy.title"), "headline"),
                                spacer(),
                                segments("accuracy", List.of(View.values()), view)),
                        shownWhen(
                                Bindings.createBooleanBinding(
                                        () -> view.get() != View.TRIAL
                                                && context.hosts.current.get() instanceof Host.Invited,
                                        view,
                                        context.hosts.current),
                                label(text("accuracy.remote"), Styles.WARNING)),
                        scrolling(new VBox(
                                shownWhen(view.isEqualTo(View.CARD), card),
                                shownWhen(view.isEqualTo(View.ZOO), zoo),
                                shownWhen(view.isEqualTo(View.TRIAL), new TrialPane(context, chooser)))));
        new SerialExecutor("cards")
                .run(
                        ModelCard::shipped,
                        cards -> {
                            fill(card, cards);
                            zoo.getChildren().add(new TradeOffPane(cards));
                        },
                        failure -> card.getChildren().add(label(sentence(failure))));
    }

    private void fill(VBox pane, List<ModelCard> cards) {
        var models = new ComboBox<>(FXCollections.observableArrayList(cards));
        models.setConverter(shownAs(ModelCard::name));
        Label about = grown(label(""));
        Label caption = caption("accuracy.model", models);
        models.setMinWidth(USE_PREF_SIZE);
        var scorecard = new VBox();
        Label limits = label("");
        models.valueProperty().subscribe((_, card) -> {
            about.setText(text(card.isField() ? "accuracy.about.field" : "accuracy.about", card.crop(), card.relus()));
            limits.setText(text(card.isField() ? "accuracy.limits.field" : "accuracy.limits.detail"));
            scorecard.getChildren().setAll(new ScorecardPane(card.test()));
        });
        context.settings.model.subscribe(_ -> {
            String inUse = context.listing().map(ModelListing::name).orElse("");
            models.setValue(cards.stream()
                    .filter(card -> card.name().equals(inUse))
                    .findFirst()
                    .orElse(cards.getFirst()));
        });
        pane.getChildren()
                .addAll(row(caption, models, about), scorecard, card(section(text("accuracy.limits")), limits));
    }
}
