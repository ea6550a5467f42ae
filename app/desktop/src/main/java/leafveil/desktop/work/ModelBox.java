package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.text;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import leafveil.client.Score;
import leafveil.desktop.kit.Widgets;
import leafveil.inference.wire.Listing;

/** Chooses among the server's models, by crop or by name. */
public final class ModelBox extends ComboBox<String> {
    private ModelBox(
            Settings settings, Function<Listing, Stream<String>> choicesOf, Supplier<Optional<String>> chosen) {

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

    public static ModelBox byName(Workbench workbench) {
        return new ModelBox(
                workbench.settings,
                listing -> Stream.of(listing.name()),
                () -> workbench.listing().map(Listing::name));
    }

    /** A model of several crops adds the empty choice, which lets it find the crop. */
    public static ModelBox byCrop(Workbench workbench) {
        var box = new ModelBox(
                workbench.settings,
                listing -> Stream.concat(
                        listing.crops().size() > 1 ? Stream.of("") : Stream.empty(), listing.crops().stream()),
                () -> workbench.listing().map(listing -> cropOf(listing, workbench.settings.model.get())));
        box.setConverter(Widgets.shownAs(crop -> crop.isEmpty() ? text("crop.any") : Score.title(crop)));
        return box;
    }

    /** The crop that a choice of this model stands for, or nothing if the model is to find it. */
    static String cropOf(Listing listing, String choice) {
        return listing.crops().size() == 1
                ? listing.crops().getFirst()
                : listing.crops().contains(choice) ? choice : "";
    }
}
