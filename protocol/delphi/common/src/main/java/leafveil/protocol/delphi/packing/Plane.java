package leafveil.protocol.delphi.packing;

import java.util.ArrayList;
import java.util.List;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.Stage;

/**
 * One channel of a strided convolution, as a convolution of stride 1 without padding (a polyphase component): every
 * stride-th value of the padded input, from one kernel tap on. A stage is the sum of such convolutions over its planes.
 *
 * @param firstTap where this channel's kernel starts in a filter
 */
record Plane(ConvSpec conv, int channel, int firstTap, int firstRow, int firstColumn) {
    static final int NO_TAP = -1;

    /** Larger kernels are cut into pieces, so that a piece always fits a polynomial. */
    private static final int MAX_REACH = 32;

    static List<Plane> of(Stage stage) {
        List<Plane> planes = new ArrayList<>();
        int firstTap = 0;
        for (ConvSpec conv : stage.convs()) {
            List<Integer> rows = starts(conv.rows());
            List<Integer> columns = starts(conv.columns());
            for (int channel = 0; channel < conv.channels(); channel++) {
                for (int row : rows) {
                    for (int column : columns) {
                        planes.add(new Plane(conv, channel, firstTap, row, column));
                    }
                }
                firstTap += conv.taps() / conv.channels();
            }
        }
        return planes;
    }

    /** How many taps along an axis a plane has at most. */
    static int reach(ConvAxis axis) {
        return Math.min(MAX_REACH, Math.ceilDiv(axis.kernel(), axis.stride()));
    }

    private static List<Integer> starts(ConvAxis axis) {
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
        int row = conv.rows().source(y * conv.rows().stride() + firstRow);
        int column = conv.columns().source(x * conv.columns().stride() + firstColumn);
        if (row == ConvAxis.OUTSIDE || column == ConvAxis.OUTSIDE) {
            return 0;
        }
        return tensors.get(conv.source())[
                ((conv.firstChannel() + channel) * conv.rows().length() + row)
                                * conv.columns().length()
                        + column];
    }

    /** The index in a filter of this plane's tap, or {@link #NO_TAP} beyond the kernel. */
    int tap(int y, int x) {
        int row = y * conv.rows().stride() + firstRow;
        int column = x * conv.columns().stride() + firstColumn;
        boolean inside = row < conv.rows().kernel() && column < conv.columns().kernel();
        return inside ? firstTap + row * conv.columns().kernel() + column : NO_TAP;
    }
}
