package leafveil.images.severity;

import static leafveil.images.severity.MaskedLeaves.data;
import static leafveil.images.severity.MaskedLeaves.severityOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import leafveil.images.folders.PhotoFiles;
import org.junit.jupiter.api.Test;

/** Prints the figures for docs/photos.md, from the test photos. */
class SeverityTrial {
    @Test
    void againstTheMasks() throws IOException {
        MaskedLeaves leaves = MaskedLeaves.in("test");

        System.out.printf(
                "%d masks: mean error %.2f points, correlation %.3f%n",
                leaves.pairs().size(), 100 * leaves.meanError(), leaves.correlation());
        assertThat(leaves.meanError()).isLessThanOrEqualTo(0.01);
    }

    @Test
    void againstThePublishedGrades() throws IOException {
        Path coffee = data().resolve("scouting", "coffee");
        Map<String, Integer> grades = Files.readAllLines(coffee.resolve("severity.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .collect(Collectors.toMap(cells -> cells[0], cells -> Integer.valueOf(cells[1])));
        List<Path> photos = PhotoFiles.under(coffee.resolve("test"));
        List<Integer> gaps = new ArrayList<>();
        for (Path photo : photos) {
            severityOf(photo)
                    .ifPresent(severity -> gaps.add(Math.abs(
                            severity.grade() - grades.get(photo.getFileName().toString()))));
        }
        long near = gaps.stream().filter(gap -> gap <= 1).count();

        System.out.printf(
                "%d graded leaves: %d with a figure, %d of the same grade, %d within one%n",
                photos.size(),
                gaps.size(),
                gaps.stream().filter(gap -> gap == 0).count(),
                near);
        assertThat(near).isGreaterThan(photos.size() * 9L / 10);
    }

    @Test
    void healthyLeavesOfEachCrop() throws IOException {
        List<Double> all = new ArrayList<>();
        for (String set : List.of("leaves", "scouting")) {
            for (String crop : PhotoFiles.foldersIn(data().resolve(set))) {
                List<Path> photos = PhotoFiles.under(data().resolve(set, crop, "test", "healthy"));
                List<Double> shares = new ArrayList<>();
                for (Path photo : photos) {
                    severityOf(photo).map(Severity::fraction).ifPresent(shares::add);
                }
                all.addAll(shares);
                System.out.printf(
                        "%s/%s: %d healthy, %d with a figure, %d at 2%% or more%n",
                        set, crop, photos.size(), shares.size(), high(shares));
            }
        }

        assertThat(high(all)).isLessThan(all.size() / 10);
    }

    private static long high(List<Double> shares) {
        return shares.stream().filter(share -> share >= 0.02).count();
    }
}
