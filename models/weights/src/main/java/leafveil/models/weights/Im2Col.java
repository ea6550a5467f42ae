package leafveil.models.weights;

import java.util.Arrays;
import java.util.List;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.Stage;

/** im2col: gathers the values that each output position of a stage reads, in the order of a filter's taps. */
final class Im2Col {
    private final Stage stage;
    private final List<int[]> tensors;
    private final int width;

    Im2Col(Stage stage, List<int[]> tensors) {
        this.stage = stage;
        this.tensors = tensors;
        width = stage.sumShape().width();
    }

    void gather(int position, int[] patch) {
        int tap = 0;
        for (ConvSpec conv : stage.convs()) {
            int[] tensor = tensors.get(conv.source());
            int[] places = places(conv, position / width, position % width);
            int area = conv.rows().length() * conv.columns().length();
            for (int channel = 0; channel < conv.channels(); channel++, tap += places.length) {
                gather(tensor, (conv.firstChannel() + channel) * area, places, patch, tap);
            }
        }
    }

    private static void gather(int[] tensor, int start, int[] places, int[] patch, int first) {
        for (int i = 0; i < places.length; i++) {
            int place = places[i];
            patch[first + i] = place == ConvAxis.OUTSIDE ? 0 : tensor[start + place];
        }
    }

    /** Where in any one channel each tap of the kernel falls. */
    private static int[] places(ConvSpec conv, int row, int column) {
        int[] columns = new int[conv.columns().kernel()];
        Arrays.setAll(
                columns, tap -> conv.columns().source(column * conv.columns().stride() + tap));
        int[] places = new int[conv.rows().kernel() * columns.length];
        for (int tap = 0, next = 0; tap < conv.rows().kernel(); tap++) {
            int y = conv.rows().source(row * conv.rows().stride() + tap);
            for (int x : columns) {
                places[next++] = y == ConvAxis.OUTSIDE || x == ConvAxis.OUTSIDE
                        ? ConvAxis.OUTSIDE
                        : y * conv.columns().length() + x;
            }
        }
        return places;
    }
}
