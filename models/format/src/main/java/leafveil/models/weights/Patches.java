package leafveil.models.weights;

import java.util.Arrays;
import java.util.List;
import leafveil.models.plan.Axis;
import leafveil.models.plan.Link;
import leafveil.models.plan.Stage;

/** The values that each output position of a stage reads, in the order of a filter's taps. */
final class Patches {
    private final Stage stage;
    private final List<int[]> tensors;
    private final int width;

    Patches(Stage stage, List<int[]> tensors) {
        this.stage = stage;
        this.tensors = tensors;
        width = stage.sumShape().width();
    }

    void gather(int position, int[] patch) {
        int tap = 0;
        for (Link link : stage.links()) {
            int[] tensor = tensors.get(link.source());
            int[] places = places(link, position / width, position % width);
            int area = link.rows().length() * link.columns().length();
            for (int channel = 0; channel < link.channels(); channel++, tap += places.length) {
                gather(tensor, (link.firstChannel() + channel) * area, places, patch, tap);
            }
        }
    }

    private static void gather(int[] tensor, int start, int[] places, int[] patch, int first) {
        for (int i = 0; i < places.length; i++) {
            int place = places[i];
            patch[first + i] = place == Axis.OUTSIDE ? 0 : tensor[start + place];
        }
    }

    /** Where in any one channel each tap of the kernel falls. */
    private static int[] places(Link link, int row, int column) {
        int[] columns = new int[link.columns().kernel()];
        Arrays.setAll(
                columns, tap -> link.columns().source(column * link.columns().stride() + tap));
        int[] places = new int[link.rows().kernel() * columns.length];
        for (int tap = 0, next = 0; tap < link.rows().kernel(); tap++) {
            int y = link.rows().source(row * link.rows().stride() + tap);
            for (int x : columns) {
                places[next++] = y == Axis.OUTSIDE || x == Axis.OUTSIDE
                        ? Axis.OUTSIDE
                        : y * link.columns().length() + x;
            }
        }
        return places;
    }
}
