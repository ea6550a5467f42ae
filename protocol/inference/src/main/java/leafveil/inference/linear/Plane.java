package leafveil.inference.linear;

import java.util.ArrayList;
import java.util.List;
import leafveil.models.plan.Axis;
import leafveil.models.plan.Link;
import leafveil.models.plan.Stage;

/**
 * One channel of a link as a convolution of stride 1 without padding sees it: every stride-th value of the padded input,
 * from one kernel tap on. A stage is the sum of such convolutions over its planes.
 *
 * @param firstTap where this channel's kernel starts in a filter
 */
record Plane(Link link, int channel, int firstTap, int firstRow, int firstColumn) {
    static final int NO_TAP = -1;

    /** Larger kernels are cut into pieces, so that a piece always fits a polynomial. */
    private static final int MAX_REACH = 32;

    static List<Plane> of(Stage stage) {
        List<Plane> planes = new ArrayList<>();
        int firstTap = 0;
        for (Link link : stage.links()) {
            List<Integer> rows = starts(link.rows());
            List<Integer> columns = starts(link.columns());
            for (int channel = 0; channel < link.channels(); channel++) {
                for (int row : rows) {
                    for (int column : columns) {
                        planes.add(new Plane(link, channel, firstTap, row, column));
                    }
                }
                firstTap += link.taps() / link.channels();
            }
        }
        return planes;
    }

    /** How many taps along an axis a plane has at most. */
    static int reach(Axis axis) {
        return Math.min(MAX_REACH, Math.ceilDiv(axis.kernel(), axis.stride()));
    }

    private static List<Integer> starts(Axis axis) {
        List<Integer> starts = new ArrayList<>();
        for (int tap = 0; tap < axis.kernel(); tap++) {
            if (tap / axis.stride() % MAX_REACH == 0) {
                starts.add(tap);
            }
        }
        return starts;
    }

    /** The value at a place of this plane. */
    int value(List<int[]> tensors, int y, int x) {
        int row = link.rows().source(y * link.rows().stride() + firstRow);
        int column = link.columns().source(x * link.columns().stride() + firstColumn);
        if (row == Axis.OUTSIDE || column == Axis.OUTSIDE) {
            return 0;
        }
        return tensors.get(link.source())[
                ((link.firstChannel() + channel) * link.rows().length() + row)
                                * link.columns().length()
                        + column];
    }

    /** The index in a filter of this plane's tap, or {@link #NO_TAP} beyond the kernel. */
    int tap(int y, int x) {
        int row = y * link.rows().stride() + firstRow;
        int column = x * link.columns().stride() + firstColumn;
        boolean inside = row < link.rows().kernel() && column < link.columns().kernel();
        return inside ? firstTap + row * link.columns().kernel() + column : NO_TAP;
    }
}
