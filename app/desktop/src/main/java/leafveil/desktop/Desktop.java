package leafveil.desktop;

import javafx.application.Application;
import javafx.application.Platform;

/** Opens the window. */
public final class Desktop {
    private Desktop() {}

    /** Shows the window until it is closed. Returns false at once where there is no display. */
    public static boolean open() {
        try {
            Platform.startup(() -> {});
        } catch (UnsupportedOperationException _) {
            return false;
        }
        Application.launch(LeafveilApp.class);
        return true;
    }
}
