package leafveil.desktop.diagnose;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import leafveil.desktop.kit.FxImages;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.work.Photo;
import leafveil.desktop.work.PictureCache;
import org.jspecify.annotations.Nullable;

/** Small pictures for the rows in view. Rows that scrolled by are skipped, and only so many pictures are kept. */
final class Thumbnails {
    static final int SIDE = 44;
    private static final int KEPT = 1000;

    private final PictureCache pictures;
    private final SerialExecutor executor = new SerialExecutor("thumbnails");
    private final SequencedMap<Photo, Optional<Image>> kept = new LinkedHashMap<>();
    private final SequencedMap<ImageView, Photo> wanted = new LinkedHashMap<>();
    private boolean loading;

    Thumbnails(PictureCache pictures) {
        this.pictures = pictures;
    }

    /** Takes the place of whatever the view was to show before. */
    void show(@Nullable Photo photo, ImageView view) {
        wanted.remove(view);
        view.setImage(
                photo == null
                        ? null
                        : kept.getOrDefault(photo, Optional.empty()).orElse(null));
        if (photo != null && !kept.containsKey(photo)) {
            wanted.put(view, photo);
            loadNext();
        }
    }

    private void loadNext() {
        if (!loading && !wanted.isEmpty()) {
            Photo photo = wanted.firstEntry().getValue();
            loading = true;
            executor.run(
                    () -> FxImages.of(pictures.of(photo).within(2 * SIDE)),
                    image -> loaded(photo, image),
                    _ -> loaded(photo, null));
        }
    }

    private void loaded(Photo photo, @Nullable Image image) {
        kept.put(photo, Optional.ofNullable(image));
        if (kept.size() > KEPT) {
            kept.pollFirstEntry();
        }
        wanted.forEach((view, shown) -> {
            if (shown.equals(photo)) {
                view.setImage(image);
            }
        });
        wanted.values().removeIf(photo::equals);
        loading = false;
        loadNext();
    }
}
