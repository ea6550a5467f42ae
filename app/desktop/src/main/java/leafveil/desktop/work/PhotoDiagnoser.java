package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;

import java.io.IOException;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;
import leafveil.images.Picture;
import leafveil.images.decoding.PhotoException;
import leafveil.images.input.FixedExtractor;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.PhotoProblem;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.session.ModelListing;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.DiagnosisService;
import leafveil.sdk.inference.Classifier;
import org.jspecify.annotations.Nullable;

/** Takes a photo from the queue to its result. During an outage it only checks the photo, and holds it. */
public final class PhotoDiagnoser {
    /** A diagnosis under way, or the latest one. */
    public record Run(Photo photo, Cost cost) {}

    public final ObjectProperty<@Nullable Run> live = new SimpleObjectProperty<>();

    private final Hosts hosts;
    private final UserSettings settings;
    private final PhotoQueue queue;
    private final PictureCache pictures;
    private final SharedConnection connection;
    private final ServerStatus status;

    PhotoDiagnoser(
            Hosts hosts,
            UserSettings settings,
            PhotoQueue queue,
            PictureCache pictures,
            SharedConnection connection,
            ServerStatus status) {
        this.hosts = hosts;
        this.settings = settings;
        this.queue = queue;
        this.pictures = pictures;
        this.connection = connection;
        this.status = status;
    }

    /** {@code onInference} runs once a model has answered. */
    ServerTask<?> diagnose(Photo photo, Runnable onInference) {
        Host host = hosts.current.get();
        List<ModelListing> listings = settings.listings.get();
        boolean reachable = status.outage.get() == null;
        queue.set(photo, Photo.State.Plain.WORKING);
        Subscription cancelling = photo.state.subscribe((_, now) -> {
            if (now == Photo.State.Plain.CANCELLED) {
                connection.disconnect();
            }
        });
        return new ServerTask<Runnable>(
                () -> reachable ? diagnosed(photo, host, onInference) : checked(photo, listings),
                settle -> {
                    cancelling.unsubscribe();
                    if (photo.isOpen()) {
                        settle.run();
                    }
                },
                failure -> {
                    cancelling.unsubscribe();
                    if (photo.isOpen()) {
                        fail(photo, host, failure);
                    }
                });
    }

    /** Returns what records the result on the UI thread, as does {@link #checked}. */
    private Runnable diagnosed(Photo photo, Host host, Runnable onInference) throws IOException {
        Picture picture = pictures.of(photo);
        Classifier watched = connection
                .to(host, photo.model)
                .watchedBy(cost -> Platform.runLater(() -> live.set(new Run(photo, cost))));
        Diagnosis diagnosis = new DiagnosisService(watched).diagnose(picture);
        return () -> {
            queue.finish(photo, picture, diagnosis);
            if (diagnosis.cost() != null) {
                live.set(new Run(photo, diagnosis.cost()));
                onInference.run();
            }
        };
    }

    /** A bad photo is reported at once, while the plant is still at hand. */
    private Runnable checked(Photo photo, List<ModelListing> listings) throws IOException {
        Picture picture = pictures.of(photo);
        Inspection inspection = Inspection.of(picture);
        boolean needsSurface = ModelListing.find(listings, photo.model)
                .flatMap(listing -> FixedExtractor.named(listing.extractor()))
                .isPresent();
        PhotoProblem problem = needsSurface ? inspection.problem() : inspection.problemOnThePlant();
        return problem == null
                ? () -> queue.set(photo, Photo.State.Plain.HELD)
                : () -> queue.finish(photo, picture, Diagnosis.refused(problem, null));
    }

    private void fail(Photo photo, Host host, Throwable failure) {
        if (!host.equals(hosts.current.get())) {
            queue.set(photo, Photo.State.Plain.HELD);
            return;
        }
        switch (failure) {
            case ServerException e
            when e.code() == ErrorCode.NO_CROP -> queue.set(photo, new Photo.State.Failed(text("error.NO_CROP")));
            case ServerException e
            when e.code() != ErrorCode.NO_SUCH_MODEL -> {
                queue.set(photo, Photo.State.Plain.HELD);
                status.beginOutage(e);
            }
            case PhotoException e -> queue.finish(photo, null, Diagnosis.unreadable(e));
            default -> queue.set(photo, new Photo.State.Failed(sentence(failure)));
        }
    }
}
