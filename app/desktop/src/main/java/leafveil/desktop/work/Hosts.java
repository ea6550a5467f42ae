package leafveil.desktop.work;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import leafveil.client.Home;
import leafveil.client.Route;
import leafveil.desktop.kit.Lane;
import leafveil.inference.wire.Endpoint;
import leafveil.inference.wire.Invite;
import org.jspecify.annotations.Nullable;

/** The choice between the embedded server and the one in the user's invite. */
public final class Hosts {
    public final ObjectProperty<Host> current;

    /** The invite that was opened last, which is kept while the embedded server is in use. */
    public final ObjectProperty<@Nullable Endpoint> invite = new SimpleObjectProperty<>();

    private final Home home;
    private final Settings settings;
    private final Lane disk;

    Hosts(Home home, Settings settings, Lane disk, Consumer<Throwable> failed) {
        this.home = home;
        this.settings = settings;
        this.disk = disk;
        try {
            invite.set(settings.invited.get() || Files.exists(home.invite()) ? Invite.read(home.invite()) : null);
        } catch (IOException e) {
            failed.accept(e);
        }
        current = new SimpleObjectProperty<>(chosen());
        current.subscribe((old, _) -> disk.run(
                () -> {
                    old.close();
                    return old;
                },
                _ -> {},
                failed));
        settings.release.subscribe((_, _) -> current.set(chosen()));
        settings.backend.subscribe((_, _) -> current.set(chosen()));
    }

    public void useInvite(boolean invited) {
        settings.invited.set(invited);
        current.set(chosen());
    }

    /** Keeps a copy of the file, and switches to its server. */
    public void open(Path file, Consumer<Throwable> failed) {
        disk.run(
                () -> {
                    Endpoint endpoint = Invite.read(file);
                    Files.createDirectories(home.folder());
                    Invite.write(endpoint, home.invite());
                    return endpoint;
                },
                endpoint -> {
                    invite.set(endpoint);
                    useInvite(true);
                },
                failed);
    }

    public void forgetInvite(Consumer<Throwable> failed) {
        useInvite(false);
        disk.run(() -> Files.deleteIfExists(home.invite()), _ -> invite.set(null), failed);
    }

    private Host chosen() {
        Endpoint endpoint = invite.get();
        return settings.invited.get() && endpoint != null
                ? new Host.Invited(home, Route.remote(endpoint, settings.backend.get()))
                : new Host.Embedded(home, settings.release.get(), settings.backend.get());
    }
}
