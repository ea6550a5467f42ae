package leafveil.cli.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import leafveil.models.backbone.BackboneFeatures;
import leafveil.models.families.Architecture;
import leafveil.models.families.ArchitectureFile;
import leafveil.models.families.Cell;
import leafveil.models.families.Family;
import leafveil.models.families.Sphynx;
import leafveil.models.spec.LeafGridSpec;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The three ways to tell {@code train} which network to train. */
final class DesignOptions {
    private static final int USUAL_BUDGET = 32_768;
    private static final int USUAL_FLAT_BUDGET = 4096;

    @Option(names = "--architecture", paramLabel = "FILE", description = "An architecture file, as search writes.")
    @Nullable
    Path file;

    @Option(
            names = "--family",
            paramLabel = "F",
            description = "Or a family's usual design: ${COMPLETION-CANDIDATES}. Default: sphynx.")
    @Nullable
    Family family;

    @Option(
            names = "--relus",
            paramLabel = "BUDGET",
            description = "The most ReLUs for that design. Default: " + USUAL_FLAT_BUDGET
                    + " on the backbone, which takes up to " + Sphynx.MAX_FLAT_RELUS + ", and " + USUAL_BUDGET
                    + " on the leaf grid.")
    @Nullable
    Integer budget;

    @Option(
            names = "--channels",
            paramLabel = "C",
            description = "Or Sphynx's published cells, with 1,024 ReLUs for each channel. Default: 6.")
    @Nullable
    Integer channels;

    @Option(names = "--cells", paramLabel = "D", description = "How many of those. Default: 5.")
    @Nullable
    Integer depth;

    @Option(names = "--reduce", paramLabel = "I", split = ",", description = "The two reduce cells. Default: 0,2.")
    @Nullable
    List<Integer> reductions;

    boolean isGiven() {
        return Stream.of(file, family, budget, channels, depth, reductions).anyMatch(Objects::nonNull);
    }

    /** The design on the backbone's grid, unless it only fits the leaf grid. */
    Optional<Sphynx> onBackbone() throws IOException {
        Architecture named = architecture();
        if (file != null) {
            return named instanceof Sphynx sphynx
                            && sphynx.isFlat()
                            && sphynx.relus(BackboneFeatures.GRID) <= Sphynx.MAX_FLAT_RELUS
                    ? Optional.of(sphynx)
                    : Optional.empty();
        }
        int relus = Objects.requireNonNullElse(budget, USUAL_FLAT_BUDGET);
        boolean fits = named instanceof Sphynx
                && relus <= Sphynx.MAX_FLAT_RELUS
                && Stream.of(channels, depth, reductions).allMatch(Objects::isNull);
        return fits ? Optional.of(Sphynx.flat(relus, BackboneFeatures.GRID, Cell.POINTWISE)) : Optional.empty();
    }

    /** The design on the leaf grid. */
    Architecture architecture() throws IOException {
        boolean byBudget = family != null || budget != null;
        boolean byCells = channels != null || depth != null || reductions != null;
        if (Stream.of(file != null, byBudget, byCells).filter(given -> given).count() > 1) {
            throw new IllegalArgumentException(
                    "give --architecture, or --family and --relus, or --channels, --cells and --reduce");
        }
        if (file != null) {
            return ArchitectureFile.read(file, LeafGridSpec.SHAPE);
        }
        return byCells
                ? new Sphynx(
                        Objects.requireNonNullElse(channels, 6),
                        Objects.requireNonNullElse(depth, 5),
                        Objects.requireNonNullElse(reductions, List.of(0, 2)))
                : Objects.requireNonNullElse(family, Family.SPHYNX)
                        .within(
                                Family.requireBudget(Objects.requireNonNullElse(budget, USUAL_BUDGET)),
                                LeafGridSpec.SHAPE);
    }
}
