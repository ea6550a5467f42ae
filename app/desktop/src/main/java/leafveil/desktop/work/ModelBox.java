package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.text;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import leafveil.desktop.kit.Widgets;
import leafveil.protocol.api.session.ModelListing;

/** Chooses among the server's models, by crop or by name. */
public final class ModelBox extends ComboBox<String> {
    private ModelBox(
            UserSettings settings,
            Function<ModelListing, Stream<String>> choicesOf,
            Supplier<Optional<String>> chosen) {

        setMinWidth(150);
        settings.listings.subscribe(listings -> {
            setPromptText(text(listings.isEmpty() ? "model.unknown" : "model.choose"));
            getItems().setAll(listings.stream().flatMap(choicesOf).distinct().toList());
            setValue(chosen.get().orElse(null));
        });
        settings.model.subscribe(_ -> setValue(chosen.get().orElse(null)));
        valueProperty().subscribe((_, value) -> {
            if (value != null && !chosen.get().equals(Optional.of(value))) {
                settings.model.set(value);
            }
        });
    }

    public static ModelBox byName(AppContext context) {
        return new ModelBox(
                context.settings,
                listing -> Stream.of(listing.name()),
                () -> context.listing().map(ModelListing::name));
    }

    /** A model of several crops adds the empty choice, which lets it find the crop. */
    public static ModelBox byCrop(AppContext context) {
        var box = new ModelBox(
                context.settings,
                ModelBox::cropsOf,
                () -> context.listing().map(listing -> cropOf(listing, context.settings.model.get())));
        box.setConverter(Widgets.shownAs(ModelBox::nameOf));
        return box;
    }

    /** The crops on offer, or only the empty choice until a server has answered. */
    public static List<String> crops(List<ModelListing> listings) {
        return listings.isEmpty()
                ? List.of("")
                : listings.stream().flatMap(ModelBox::cropsOf).distinct().toList();
    }

    public static String chosenCrop(AppContext context) {
        return context.listing()
                .map(listing -> cropOf(listing, context.settings.model.get()))
                .orElse("");
    }

    /** What to ask the server for. A model that the user chose by name stays in use for its own crop. */
    public static String modelFor(AppContext context, String crop) {
        return crop.equals(chosenCrop(context)) ? context.settings.model.get() : crop;
    }

    private static Stream<String> cropsOf(ModelListing listing) {
        return Stream.concat(listing.crops().size() > 1 ? Stream.of("") : Stream.empty(), listing.crops().stream());
    }

    public static String nameOf(String crop) {
        return crop.isEmpty() ? text("crop.any") : FindingText.titleOf(crop);
    }

    /** The crop that a choice of this model stands for, or nothing if the model is to find it. */
    static String cropOf(ModelListing listing, String choice) {
        return listing.crops().size() == 1
                ? listing.crops().getFirst()
                : listing.crops().contains(choice) ? choice : "";
    }
}
