package leafveil.desktop;

import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.NonNullValues;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.Dispatcher;
import leafveil.desktop.work.OutageText;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignR;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;

/** Banners for failures that concern every page: a server outage, or something that could not be saved. */
final class Banners extends VBox {
    Banners(AppContext context, Runnable showServer) {
        Dispatcher dispatcher = context.dispatcher;
        Label error = named("outage", label(""));
        error.textProperty()
                .bind(NonNullValues.in(dispatcher.status.outage)
                        .flatMap(
                                outage -> context.settings.backend.map(backend -> OutageText.banner(outage, backend))));
        FontIcon cause = icon(MaterialDesignA.ALERT);
        dispatcher.status.outage.subscribe(outage -> cause.setIconCode(OutageText.ikon(outage)));
        Label notice = named("notice", label(""));
        notice.textProperty().bind(context.notice);
        getChildren()
                .addAll(
                        shownWhen(
                                dispatcher.status.outage.isNotNull(),
                                banner(
                                        cause,
                                        error,
                                        button("outage.retry", MaterialDesignR.REFRESH, dispatcher::refresh),
                                        button("outage.server", MaterialDesignS.SHIELD_LOCK_OUTLINE, showServer))),
                        shownWhen(
                                context.notice.isNotEmpty(),
                                banner(
                                        icon(MaterialDesignA.ALERT),
                                        notice,
                                        button(
                                                "notice.dismiss",
                                                MaterialDesignC.CLOSE,
                                                () -> context.notice.set("")))));
    }

    private static Node banner(Node icon, Label words, Button... actions) {
        HBox banner = styled(row(icon, words, spacer()), "banner");
        Stream.of(actions).forEach(action -> banner.getChildren().add(styled(action, Styles.SMALL)));
        return banner;
    }
}
