package leafveil.desktop.leaf;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.item;
import static leafveil.desktop.kit.Widgets.named;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.Region;
import leafveil.desktop.kit.FormDialog;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.RecordStore;
import leafveil.records.history.Edits;
import leafveil.records.history.KnownClass;
import leafveil.records.history.LeafRecord;
import leafveil.records.history.PlantDetails;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOFunction;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignP;

/** What a user can do to the selected records. Each action takes the whole selection, and can be undone. */
public final class RecordActions {
    /** A form starts from what this many of the selected records say. */
    private static final int CONSULTED = 200;

    private final AppContext context;
    private final RecordStore store;
    private final Supplier<List<Long>> selection;

    public RecordActions(AppContext context, Supplier<List<Long>> selection) {
        this.context = context;
        this.selection = selection;
        store = context.store;
    }

    public Button confirmButton() {
        return button("action.confirm", MaterialDesignC.CHECK, this::confirm);
    }

    public Button correctButton() {
        return button("action.correct", MaterialDesignP.PENCIL_OUTLINE, this::correct);
    }

    /** The rarer edits. */
    public MenuButton moreButton() {
        var more = named("action-more", new MenuButton(text("action.more")));
        more.setMinWidth(Region.USE_PREF_SIZE);
        more.setPopupSide(Side.TOP);
        more.getItems()
                .addAll(
                        item("action.field", () -> describe(DetailsDialog.Detail.FIELD)),
                        item("action.date", () -> describe(DetailsDialog.Detail.DATE)),
                        item("action.note", () -> describe(DetailsDialog.Detail.NOTE)),
                        new SeparatorMenuItem(),
                        item("action.join", this::join),
                        item("action.split", () -> apply(Edits::split)),
                        new SeparatorMenuItem(),
                        item("action.clear", () -> apply(Edits::clearLabel)));
        return more;
    }

    public void confirm() {
        apply((edits, ids) -> {
            if (edits.confirm(ids).photos() == 0) {
                throw new IOException(text("action.confirm.none"));
            }
        });
    }

    public void delete() {
        apply(Edits::delete);
    }

    public void join() {
        describe(DetailsDialog.Detail.PLANT);
    }

    public void correct() {
        ask(ids -> {
            List<KnownClass> classes = store.records.classes();
            List<String> crops = consulted(ids)
                    .map(record -> Objects.toString(record.crop(), ""))
                    .distinct()
                    .toList();
            return () -> new LabelDialog(
                    store, ids, classes, crops.size() == 1 && ids.size() <= CONSULTED ? crops.getFirst() : "");
        });
    }

    private void describe(DetailsDialog.Detail detail) {
        ask(ids -> {
            PlantDetails now =
                    PlantDetails.merged(consulted(ids).map(LeafRecord::details).toList());
            List<String> fields = store.fields.names();
            return () -> new DetailsDialog(store, ids, detail, now, fields);
        });
    }

    private Stream<LeafRecord> consulted(List<Long> ids) throws IOException {
        return store.records.get(ids.stream().limit(CONSULTED).toList()).stream();
    }

    /** Reads what a form needs off the UI thread, and then opens it. */
    private void ask(IOFunction<List<Long>, Supplier<FormDialog>> form) {
        List<Long> ids = selection.get();
        if (!ids.isEmpty()) {
            context.disk.run(
                    () -> form.apply(ids), made -> made.get().show(), cause -> context.notice.set(sentence(cause)));
        }
    }

    private void apply(IOBiConsumer<Edits, List<Long>> edit) {
        List<Long> ids = selection.get();
        if (!ids.isEmpty()) {
            store.edit(edits -> edit.accept(edits, ids));
        }
    }
}
