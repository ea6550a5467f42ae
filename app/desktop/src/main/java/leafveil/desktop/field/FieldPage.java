package leafveil.desktop.field;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.caption;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.deeper;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.primary;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.scrolling;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.List;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import leafveil.client.PrivateClassifier;
import leafveil.client.Supply;
import leafveil.client.TicketStock;
import leafveil.client.Wording;
import leafveil.desktop.kit.JobBar;
import leafveil.desktop.work.Dispatcher;
import leafveil.desktop.work.Host;
import leafveil.desktop.work.Jobs;
import leafveil.desktop.work.Workbench;
import leafveil.inference.ticket.TicketFolder;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;
import org.kordamp.ikonli.materialdesign2.MaterialDesignT;

/** Making diagnoses ahead, while the connection is good. */
public final class FieldPage extends VBox {
    private static final int USUAL_COUNT = 20;
    private static final List<Integer> COUNTS = List.of(1, 5, 10, USUAL_COUNT, 50, 100, 200);

    private final Workbench workbench;
    private final JobBar job = new JobBar();
    private final ComboBox<Integer> count = new ComboBox<>(FXCollections.observableArrayList(COUNTS));
    private final Label ready = named("field-ready", label("", "subhead"));
    private final Label size = named("field-size", label(""));
    private final Label stored = named("field-stored", label(""));
    private final Button prepare = primary("field.prepare", MaterialDesignL.LIGHTNING_BOLT_OUTLINE, this::prepare);

    public FieldPage(Workbench workbench) {
        this.workbench = workbench;
        count.setValue(USUAL_COUNT);
        count.valueProperty().subscribe((_, _) -> update());
        workbench.dispatcher.offer.subscribe((_, _) -> update());
        job.running().subscribe((_, _) -> {
            workbench.dispatcher.refresh();
            update();
        });
        sceneProperty().subscribe((_, _) -> update());
        var metered = named("metered", new CheckBox(text("field.metered")));
        metered.setSelected(workbench.settings.metered.get());
        metered.selectedProperty().subscribe((_, selected) -> workbench.settings.metered.set(selected));
        Button delete = button("field.delete", MaterialDesignT.TRASH_CAN_OUTLINE, this::delete);
        delete.disableProperty().bind(job.running());
        getChildren()
                .addAll(
                        new VBox(label(text("field.title"), "headline"), muted(text("field.intro"))),
                        scrolling(styled(
                                column(
                                        card(ready, size, row(caption("field.count", count), count, prepare), job),
                                        card(metered, muted(text("field.metered.detail"))),
                                        card(row(stored, spacer(), delete)),
                                        deeper("field.how")),
                                "narrow")));
    }

    private void update() {
        if (getScene() == null) {
            return;
        }
        Dispatcher.Offer offer = workbench.dispatcher.offer.get();
        prepare.setText(text("field.prepare", count.getValue()));
        prepare.setDisable(
                offer == null || !offer.supply().possible() || job.running().get());
        if (offer == null) {
            ready.setText(text("field.unknown"));
            size.setText(text("field.unknown.detail"));
        } else {
            Supply supply = offer.supply();
            ready.setText(
                    text("field.ready", supply.ready(), offer.terms().identity().name()));
            size.setText(
                    supply.possible()
                            ? text(
                                    workbench.hosts.current.get() instanceof Host.Embedded
                                            ? "field.size.embedded"
                                            : "field.size",
                                    count.getValue(),
                                    Wording.size(count.getValue() * supply.diskBytes()),
                                    Wording.size(count.getValue() * supply.trafficBytes()))
                            : text(offer.terms().isExact() ? "field.tooLarge" : "field.encoder"));
        }
        workbench.disk.runLatest(
                () -> TicketStock.bytesIn(workbench.home),
                bytes -> stored.setText(text("field.stored", Wording.size(bytes), TicketFolder.LIFETIME.toDays())),
                failure -> stored.setText(sentence(failure)));
    }

    private void prepare() {
        Host host = workbench.hosts.current.get();
        String model = workbench.settings.model.get();
        int wanted = count.getValue();
        job.start(
                text("field.preparing"),
                running -> {
                    try (PrivateClassifier classifier = Jobs.connect(host, model, true, running)) {
                        classifier.requireRoomFor(wanted);
                        for (int done = 0; done < wanted; done++) {
                            running.advanced(done, wanted);
                            classifier.prepare();
                            running.later(workbench.dispatcher::refresh);
                        }
                    }
                    return wanted;
                },
                made -> text("field.prepared", made));
    }

    private void delete() {
        job.start(
                text("field.deleting"),
                _ -> {
                    TicketStock.deleteAllIn(workbench.home);
                    return workbench.home;
                },
                _ -> text("field.deleted"));
    }
}
