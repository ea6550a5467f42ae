package leafveil.cli.training;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a network is trained on. */
enum FeatureKind {
    BACKBONE,
    LEAF_GRID;

    /** The user's choice, or the backbone wherever it can be used. {@code needsLeafGrid} names what rules it out, if anything. */
    static FeatureKind of(@Nullable FeatureKind chosen, Optional<String> needsLeafGrid) {
        if (chosen == BACKBONE && needsLeafGrid.isPresent()) {
            throw new IllegalArgumentException(needsLeafGrid.get() + " only fits --features leaf-grid");
        }
        return chosen != null ? chosen : needsLeafGrid.isPresent() ? LEAF_GRID : BACKBONE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
