package leafveil.desktop;

import static leafveil.desktop.kit.Messages.text;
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
import leafveil.desktop.kit.Present;
import leafveil.desktop.work.Dispatcher;
import leafveil.desktop.work.Workbench;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignR;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;

/** What is wrong beyond one page: the server is out of reach, or something could not be saved. */
final class Banners extends VBox {
    Banners(Workbench workbench, Runnable showServer) {
        Dispatcher dispatcher = workbench.dispatcher;
        Label trouble = named("outage", label(""));
        trouble.textProperty()
                .bind(Present.in(dispatcher.outage)
                        .map(failure -> text("trouble." + failure.trouble().name()) + " " + text("trouble.waiting")));
        Label notice = named("notice", label(""));
        notice.textProperty().bind(workbench.notice);
        getChildren()
                .addAll(
                        shownWhen(
                                dispatcher.outage.isNotNull(),
                                banner(
                                        MaterialDesignC.CLOUD_OFF_OUTLINE,
                                        trouble,
                                        button("outage.retry", MaterialDesignR.REFRESH, dispatcher::refresh),
                                        button("outage.server", MaterialDesignS.SHIELD_LOCK_OUTLINE, showServer))),
                        shownWhen(
                                workbench.notice.isNotEmpty(),
                                banner(
                                        MaterialDesignA.ALERT,
                                        notice,
                                        button(
                                                "notice.dismiss",
                                                MaterialDesignC.CLOSE,
                                                () -> workbench.notice.set("")))));
    }

    private static Node banner(Ikon ikon, Label words, Button... actions) {
        HBox banner = styled(row(icon(ikon), words, spacer()), "banner");
        Stream.of(actions).forEach(action -> banner.getChildren().add(styled(action, Styles.SMALL)));
        return banner;
    }
}
