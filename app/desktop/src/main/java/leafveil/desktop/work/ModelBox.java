package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.text;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.ComboBox;
import leafveil.inference.wire.Listing;

/** Chooses among the server's models, by crop or by name. */
public final class ModelBox extends ComboBox<String> {
    public ModelBox(Workbench workbench, Function<Listing, String> key) {
        Settings settings = workbench.settings;
        Supplier<Optional<String>> chosen = () -> workbench.listing().map(key);
        setPromptText(text("model.unknown"));
        setMinWidth(150);
        settings.listings.subscribe(listings -> {
            getItems().setAll(listings.stream().map(key).distinct().toList());
            setValue(chosen.get().orElse(null));
        });
        settings.model.subscribe(_ -> setValue(chosen.get().orElse(null)));
        valueProperty().subscribe((_, value) -> {
            if (value != null && !chosen.get().equals(Optional.of(value))) {
                settings.model.set(value);
            }
        });
    }
}
