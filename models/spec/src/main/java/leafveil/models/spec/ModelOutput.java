package leafveil.models.spec;

import java.util.List;

/**
 * All that a client learns of one input. What is not released is empty.
 *
 * @param best the first class with the highest score
 * @param clearLead whether it leads by {@link DelphiModelSpec#clearLead}
 * @param map its Grad-CAM, row by row, in {@link #MAP_BITS} bits a cell: {@code 16 * cell / (highest + 1)}
 */
public record ModelOutput(int best, boolean clearLead, List<Integer> scores, List<Integer> map) {
    public static final int MAP_BITS = 4;

    public ModelOutput {
        scores = List.copyOf(scores);
        map = List.copyOf(map);
    }
}
