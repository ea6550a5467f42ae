package leafveil.client;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import leafveil.images.PhotoFiles;
import leafveil.models.Labels;
import leafveil.models.plan.Identity;

/** A folder with a folder of photos for each class. */
public final class LabelledFolder {
    private LabelledFolder() {}

    /** Each photo's class. {@code Early blight} and {@code Tomato___Early_blight} both name {@code early-blight}. */
    public static Map<Path, String> truths(Path folder, Identity model, Labels labels) throws IOException {
        Map<String, String> classes = new HashMap<>();
        Map<Path, String> truths = new LinkedHashMap<>();
        for (Path photo : photosIn(folder)) {
            Path relative = folder.relativize(photo);
            if (relative.getNameCount() < 2) {
                throw new IOException(
                        photo + " is not in a class folder; put each photo in a folder named after its class");
            }
            String name = relative.getName(0).toString();
            if (!classes.containsKey(name)) {
                classes.put(name, classNamed(labels.find(name).orElse(name), model));
            }
            truths.put(photo, classes.get(name));
        }
        return truths;
    }

    /** One photo at least. */
    public static List<Path> photosIn(Path folder) throws IOException {
        List<Path> photos = PhotoFiles.under(folder);
        if (photos.isEmpty()) {
            throw new IOException(folder + " holds no photos");
        }
        return photos;
    }

    private static String classNamed(String name, Identity model) throws IOException {
        List<String> alike = model.classes().stream()
                .filter(label ->
                        letters(name).equals(letters(label)) || letters(name).equals(letters(model.crop() + label)))
                .toList();
        if (!model.classes().contains(name) && alike.size() != 1) {
            throw new IOException(
                    "the model has no class '" + name + "'; its classes are " + String.join(", ", model.classes()));
        }
        return model.classes().contains(name) ? name : alike.getFirst();
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
    }
}
