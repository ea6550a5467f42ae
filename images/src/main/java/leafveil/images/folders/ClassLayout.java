package leafveil.images.folders;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.io.Csv;
import leafveil.io.TextFile;

/**
 * The photos of one part of a data set, by class: from a folder for each, or from Roboflow's {@code _classes.csv}.
 *
 * @param loose the photos beside the class folders
 * @param leftOut says why each photo that has no one class is not among the others
 */
public record ClassLayout(SortedMap<String, List<Path>> photos, List<Path> loose, List<String> leftOut) {
    private static final String TABLE = "_classes.csv";
    private static final int MAX_TABLE_MEBIBYTES = 64;
    private static final String UNLABELLED = "Unlabeled";
    private static final String NEEDED =
            ", which marks boxes for detection; export the photos for classification, with a folder for each class";

    public static ClassLayout of(Path folder) throws IOException {
        List<String> names = PhotoFiles.foldersIn(folder);
        if (Files.exists(folder.resolve(TABLE))) {
            return fromTable(folder, folder.resolve(TABLE));
        }
        if (isYolo(folder)) {
            throw new IOException(folder + " is in the YOLO layout" + NEEDED);
        }
        if (names.isEmpty()
                && Stream.of("_annotations.csv", "_annotations.coco.json")
                        .anyMatch(name -> Files.exists(folder.resolve(name)))) {
            throw new IOException(folder + " has a file of annotations" + NEEDED);
        }
        var layout = new ClassLayout(new TreeMap<>(), new ArrayList<>(), List.of());
        names.forEach(name -> layout.photos.put(name, new ArrayList<>()));
        for (Path photo : PhotoFiles.under(folder)) {
            layout.photos
                    .getOrDefault(folder.relativize(photo).getName(0).toString(), layout.loose)
                    .add(photo);
        }
        return layout;
    }

    static boolean isYolo(Path folder) {
        return Files.isDirectory(folder.resolve("images")) && Files.isDirectory(folder.resolve("labels"));
    }

    /** A header of {@code filename} and the classes, and then a 0 or a 1 for each photo and class. */
    private static ClassLayout fromTable(Path folder, Path table) throws IOException {
        String text = TextFile.read(table, MAX_TABLE_MEBIBYTES);
        List<List<String>> rows =
                Csv.rows(table, text, text.regionMatches(true, 0, "filename;", 0, "filename;".length()) ? ";" : ",");
        if (rows.isEmpty() || !rows.getFirst().getFirst().equalsIgnoreCase("filename")) {
            throw new IOException(table + " must start with the column filename, and have one for each class");
        }
        List<String> header = rows.getFirst();
        var layout = new ClassLayout(new TreeMap<>(), List.of(), new ArrayList<>());
        for (List<String> row : rows.subList(1, rows.size())) {
            if (row.stream().allMatch(String::isEmpty)) {
                continue;
            }
            if (row.size() != header.size() || !row.stream().skip(1).allMatch(cell -> cell.matches("[01]"))) {
                throw new IOException(table + " must have a 0 or a 1 for each class of " + row.getFirst());
            }
            Path photo = folder.resolve(row.getFirst());
            List<String> classes = IntStream.range(1, row.size())
                    .filter(i -> row.get(i).equals("1"))
                    .mapToObj(header::get)
                    .filter(name -> !name.equals(UNLABELLED))
                    .toList();
            if (classes.size() == 1) {
                layout.photos
                        .computeIfAbsent(classes.getFirst(), _ -> new ArrayList<>())
                        .add(photo);
            } else {
                layout.leftOut.add(
                        "Skipped " + photo + ": it has " + (classes.isEmpty() ? "no class" : "several classes"));
            }
        }
        layout.photos.values().forEach(Collections::sort);
        return layout;
    }
}
