package leafveil.records.history;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import leafveil.common.wording.Formats;
import leafveil.records.photos.Exif;

/** What the folders around a photo say of it, the innermost first. */
record FolderNames(List<String> names) {
    /** A day, with its year first or last, and what parts it from the rest of a name. */
    private static final Pattern DAY = Pattern.compile(
            "[\\s_,-]*(?<!\\d)((19|20)\\d\\d[-._]?\\d\\d[-._]?\\d\\d|\\d\\d?[-._]\\d\\d?[-._](19|20)\\d\\d)(?!\\d)[\\s_,-]*");

    /** The names that cameras and systems give, as a search folds them. */
    private static final Pattern NO_FIELD =
            Pattern.compile("dcim|\\d{3}[a-z][a-z0-9 ]{4}|camera( roll)?|camara|whatsapp images"
                    + "|photos?|pictures|images|fotos|imagenes|imagens|downloads|descargas|transferencias|desktop|escritorio"
                    + "|documents|documentos|te?mp|new folder|nueva carpeta|nova pasta|");

    /** From the photo's own folder out to {@code top}. */
    static FolderNames of(Path photo, Path top) {
        List<String> names = new ArrayList<>();
        for (Path folder = photo.getParent(); folder != null && folder.startsWith(top); folder = folder.getParent()) {
            names.add(Objects.toString(folder.getFileName(), ""));
        }
        return new FolderNames(names);
    }

    /** Those that could name a field, without any date in them. */
    List<String> fields() {
        return names.stream()
                .map(name -> Formats.oneLine(DAY.matcher(name).replaceAll(" ")).strip())
                .filter(name -> name.length() <= PlantDetails.MAX_NAME)
                .filter(name -> !NO_FIELD.matcher(SearchText.folded(name)).matches())
                .toList();
    }

    Optional<LocalDate> date() {
        return names.stream()
                .flatMap(name -> Optional.ofNullable(Exif.dateIn(name)).stream())
                .findFirst();
    }
}
