package leafveil.desktop;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.spacer;

import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import leafveil.desktop.kit.NonNullValues;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.Host;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;

/** Always in view: which server is in use, what it can learn, and how many diagnoses are prepared. */
final class StatusBar extends HBox {
    StatusBar(AppContext context, Runnable showServer) {
        getStyleClass().addAll("row", "server-bar");
        var server = named("server-in-use", new Hyperlink());
        server.setGraphic(icon(MaterialDesignS.SHIELD_LOCK_OUTLINE));
        server.setMnemonicParsing(false);
        server.setMinWidth(USE_PREF_SIZE);
        server.setOnAction(_ -> showServer.run());
        Label learns = muted("");
        context.hosts.current.subscribe(host -> {
            server.setText(
                    host instanceof Host.Invited invited
                            ? text("status.invited", invited.route().server())
                            : text("status.embedded"));
            learns.setText(text(host instanceof Host.Invited ? "status.invited.learns" : "status.embedded.learns"));
        });
        Label prepared = named("prepared", muted(""));
        prepared.setMinWidth(USE_PREF_SIZE);
        prepared.textProperty()
                .bind(NonNullValues.in(context.dispatcher.status.offer)
                        .map(offer -> text("status.prepared", offer.ticketsReady())));
        getChildren().addAll(server, learns, spacer(), prepared);
    }
}
