package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Duration;
import javafx.util.Subscription;
import leafveil.client.Classifier;
import leafveil.client.Diagnosis;
import leafveil.client.DiagnosisService;
import leafveil.client.FeatureExtractors;
import leafveil.client.PhotoSource;
import leafveil.client.PrivateClassifier;
import leafveil.client.Supply;
import leafveil.client.Wording;
import leafveil.desktop.kit.Lane;
import leafveil.images.PhotoException;
import leafveil.images.Picture;
import leafveil.images.PictureBytes;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.images.input.InputForm;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Problem;
import leafveil.inference.cost.Cost;
import leafveil.inference.wire.Listing;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Profile;
import org.jspecify.annotations.Nullable;

/**
 * Decides what to ask of the server next, one thing at a time: a photo's diagnosis, then the server's offer, then a
 * ticket to keep warm. While the server is out of reach, photos are checked and held, and it is tried at growing intervals.
 */
public final class Dispatcher {
    private static final int FIRST_RETRY_SECONDS = 2;
    private static final int LAST_RETRY_SECONDS = 60;

    /** What the server offers for the chosen model. */
    public record Offer(Profile terms, Supply supply) {}

    /** A diagnosis under way, or the latest one. */
    public record Run(Photo photo, Cost cost) {}

    /** There is no offer until a crop is chosen, on a server that needs one. */
    private record Greeted(List<Listing> listings, @Nullable Offer offer) {}

    private record Outcome(@Nullable Picture picture, Photo.State state) {}

    /** Null until the server has answered. */
    public final ObjectProperty<@Nullable Offer> offer = new SimpleObjectProperty<>();

    public final ObjectProperty<@Nullable ServerException> outage = new SimpleObjectProperty<>();
    public final ObjectProperty<@Nullable Run> live = new SimpleObjectProperty<>();
    public final BooleanProperty busy = new SimpleBooleanProperty();

    private final Lane lane = new Lane("dispatcher");
    private final Line line = new Line();
    private final PauseTransition retry = new PauseTransition();
    private final Hosts hosts;
    private final Settings settings;
    private final PhotoQueue queue;
    private final Pictures pictures;
    private int retrySeconds = FIRST_RETRY_SECONDS;
    private boolean offerIsStale = true;
    private boolean javaIsCold = true;
    private boolean mayPrepare = true;
    private boolean closed;

    Dispatcher(Hosts hosts, Settings settings, PhotoQueue queue, Pictures pictures) {
        this.hosts = hosts;
        this.settings = settings;
        this.queue = queue;
        this.pictures = pictures;
    }

    void start() {
        FeatureExtractors.preloadBackbone();
        retry.setOnFinished(_ -> refresh());
        queue.revision.subscribe((_, _) -> Platform.runLater(this::next));
        settings.metered.subscribe((_, _) -> next());
        settings.model.subscribe((_, _) -> {
            offer.set(null);
            refresh();
        });
        hosts.current.subscribe(_ -> {
            line.hangUp();
            offer.set(null);
            outage.set(null);
            refresh();
        });
    }

    /** Asks the server again what it offers, and counts the tickets. */
    public void refresh() {
        offerIsStale = true;
        next();
    }

    void close() {
        closed = true;
        retry.stop();
        line.hangUp();
    }

    private void next() {
        if (busy.get() || closed) {
            return;
        }
        Photo photo = queue.next();
        Offer known = offer.get();
        if (photo != null) {
            diagnose(photo);
        } else if (offerIsStale) {
            askForOffer();
        } else if (javaIsCold && hosts.current.get() instanceof Host.Embedded embedded) {
            warmUp(embedded);
        } else if (known != null
                && outage.get() == null
                && known.supply.ready() == 0
                && mayPrepare
                && !settings.metered.get()) {
            prepareOne();
        }
    }

    private void diagnose(Photo photo) {
        Host host = hosts.current.get();
        List<Listing> listings = settings.listings.get();
        boolean reachable = outage.get() == null;
        queue.set(photo, Photo.State.Plain.WORKING);
        Subscription cancelling = photo.state.subscribe((_, now) -> {
            if (now == Photo.State.Plain.CANCELLED) {
                line.hangUp();
            }
        });
        run(
                () -> reachable ? diagnosed(photo, host) : checked(photo, listings),
                outcome -> {
                    cancelling.unsubscribe();
                    settle(photo, outcome);
                },
                failure -> {
                    cancelling.unsubscribe();
                    if (!photo.isOpen()) {
                        return;
                    }
                    if (!host.equals(hosts.current.get())) {
                        queue.set(photo, Photo.State.Plain.HELD);
                    } else if (failure instanceof ServerException e
                            && !Set.of(Trouble.NO_SUCH_MODEL, Trouble.NO_CROP).contains(e.trouble())) {
                        queue.set(photo, Photo.State.Plain.HELD);
                        lost(e);
                    } else {
                        queue.set(
                                photo,
                                failure instanceof PhotoException
                                        ? new Photo.State.Done(Diagnosis.unreadable(Wording.cause(failure)))
                                        : new Photo.State.Failed(
                                                failure instanceof ServerException e && e.trouble() == Trouble.NO_CROP
                                                        ? text("trouble.NO_CROP")
                                                        : sentence(failure)));
                    }
                });
    }

    private Outcome diagnosed(Photo photo, Host host) throws IOException {
        Picture picture = pictures.of(photo);
        Classifier watched =
                line.to(host, photo.model).watchedBy(cost -> Platform.runLater(() -> live.set(new Run(photo, cost))));
        return new Outcome(picture, new Photo.State.Done(new DiagnosisService(watched).diagnose(picture)));
    }

    /** A bad shot is told at once, while the plant is still at hand. */
    private Outcome checked(Photo photo, List<Listing> listings) throws IOException {
        Inspection inspection = Inspection.of(pictures.of(photo));
        boolean needsSurface = Listing.find(listings, photo.model)
                .flatMap(listing -> InputForm.named(listing.extractor()))
                .isPresent();
        Problem problem = needsSurface ? inspection.problem() : inspection.problemOnThePlant();
        return new Outcome(
                null, problem == null ? Photo.State.Plain.HELD : new Photo.State.Done(Diagnosis.refused(problem, "")));
    }

    private void settle(Photo photo, Outcome outcome) {
        if (!photo.isOpen()) {
            return;
        }
        if (outcome.picture == null || !(outcome.state instanceof Photo.State.Done(Diagnosis diagnosis))) {
            queue.set(photo, outcome.state);
            return;
        }
        queue.finish(photo, outcome.picture, diagnosis);
        if (diagnosis.cost() != null) {
            live.set(new Run(photo, diagnosis.cost()));
            retrySeconds = FIRST_RETRY_SECONDS;
            javaIsCold = false;
            mayPrepare = true;
            offerIsStale = true;
        }
    }

    private void askForOffer() {
        Host host = hosts.current.get();
        String model = settings.model.get();
        BooleanSupplier stillWanted = () -> host.equals(hosts.current.get()) && model.equals(settings.model.get());
        boolean batchIsOver = queue.photos.stream().noneMatch(Photo::isOpen);
        offerIsStale = false;
        retry.stop();
        run(
                () -> {
                    PrivateClassifier classifier = line.to(host, model);
                    if (batchIsOver) {
                        classifier.endBatch();
                    }
                    List<Listing> listings = classifier.listings();
                    return new Greeted(
                            listings,
                            model.isEmpty() && Listing.needCrop(listings)
                                    ? null
                                    : new Offer(classifier.terms(), classifier.supply()));
                },
                greeted -> {
                    if (stillWanted.getAsBoolean()) {
                        settings.listings.set(greeted.listings);
                        offer.set(greeted.offer);
                        outage.set(null);
                        queue.requeueHeld();
                        // A waiting photo must keep its crop, whatever another server would offer first.
                        settings.model.set(
                                model.isEmpty() && greeted.offer != null
                                        ? ModelBox.cropOf(
                                                Listing.find(greeted.listings, "")
                                                        .orElseThrow(),
                                                "")
                                        : model);
                    }
                },
                failure -> {
                    ServerException trouble = failure instanceof ServerException e
                            ? e
                            : new ServerException(Trouble.BROKEN, Wording.cause(failure), failure);
                    if (stillWanted.getAsBoolean() && trouble.trouble() == Trouble.NO_SUCH_MODEL && !model.isEmpty()) {
                        settings.model.set(Listing.find(settings.listings.get(), model)
                                .map(listing -> ModelBox.cropOf(listing, model))
                                .filter(crop -> !crop.equals(model))
                                .orElse(""));
                    } else if (stillWanted.getAsBoolean()) {
                        lost(trouble);
                    }
                });
    }

    /** Most of a first diagnosis is Java compiling itself, so one is made for nobody. */
    private void warmUp(Host.Embedded host) {
        String model = settings.model.get();
        javaIsCold = false;
        run(
                () -> {
                    try (PrivateClassifier classifier = host.open(model, false)) {
                        byte[] jpeg = PictureBytes.jpeg(new PhotoSource.Drawn(DrawnLeaf.HEALTHY).read());
                        return new DiagnosisService(classifier).diagnose(PictureBytes.decode(jpeg));
                    }
                },
                _ -> {},
                _ -> {});
    }

    /** Once for each diagnosis. A failure costs only time, and would show when the user prepares or diagnoses. */
    private void prepareOne() {
        Host host = hosts.current.get();
        String model = settings.model.get();
        mayPrepare = false;
        run(
                () -> {
                    PrivateClassifier classifier = line.to(host, model);
                    classifier.requireRoomFor(1);
                    classifier.prepare();
                    return model;
                },
                _ -> {
                    mayPrepare = true;
                    offerIsStale = true;
                },
                _ -> {});
    }

    private void lost(ServerException failure) {
        outage.set(failure);
        queue.holdChecked();
        if (failure.trouble().passes()) {
            retry.setDuration(Duration.seconds(retrySeconds));
            retry.playFromStart();
            retrySeconds = Math.min(LAST_RETRY_SECONDS, 2 * retrySeconds);
        }
    }

    private <T> void run(Callable<T> work, Consumer<T> done, Consumer<Throwable> failed) {
        busy.set(true);
        lane.run(work, result -> then(() -> done.accept(result)), failure -> then(() -> failed.accept(failure)));
    }

    private void then(Runnable report) {
        if (!closed) {
            report.run();
            busy.set(false);
            next();
        }
    }
}
