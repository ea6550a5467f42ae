package leafveil.images.leaf;

import java.util.Arrays;
import java.util.stream.IntStream;
import leafveil.images.Picture;

/** A binary mask. */
public final class Mask {
    /** Says which pixels belong. */
    public interface Rule {
        boolean holds(int x, int y);
    }

    private final int width;
    private final int height;
    private final boolean[] pixels;

    private Mask(int width, int height, boolean[] pixels) {
        this.width = width;
        this.height = height;
        this.pixels = pixels;
    }

    public static Mask of(int width, int height, Rule rule) {
        boolean[] pixels = new boolean[width * height];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                pixels[y * width + x] = rule.holds(x, y);
            }
        }
        return new Mask(width, height, pixels);
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** False beyond the grid. */
    public boolean has(int x, int y) {
        return x >= 0 && x < width && y >= 0 && y < height && pixels[y * width + x];
    }

    public int area() {
        int area = 0;
        for (boolean pixel : pixels) {
            area += pixel ? 1 : 0;
        }
        return area;
    }

    /** How much of the mask lies at a point, from 0 to 1. Pixel centres are at halves. */
    public double cover(double x, double y) {
        int left = (int) (x + 1.5) - 2;
        int top = (int) (y + 1.5) - 2;
        double across = x - 0.5 - left;
        double down = y - 0.5 - top;
        double upper = (has(left, top) ? 1 - across : 0) + (has(left + 1, top) ? across : 0);
        double lower = (has(left, top + 1) ? 1 - across : 0) + (has(left + 1, top + 1) ? across : 0);
        return upper + down * (lower - upper);
    }

    /** The pixels of this mask for which a rule holds too. */
    public Mask where(Rule rule) {
        return of(width, height, (x, y) -> pixels[y * width + x] && rule.holds(x, y));
    }

    public Mask without(Mask other) {
        return and(other.inverted());
    }

    public Mask and(Mask other) {
        boolean[] both = new boolean[pixels.length];
        for (int i = 0; i < both.length; i++) {
            both[i] = pixels[i] && other.pixels[i];
        }
        return new Mask(width, height, both);
    }

    public Mask or(Mask other) {
        return inverted().and(other.inverted()).inverted();
    }

    Mask inverted() {
        boolean[] others = new boolean[pixels.length];
        for (int i = 0; i < others.length; i++) {
            others[i] = !pixels[i];
        }
        return new Mask(width, height, others);
    }

    /** Morphological dilation by the four neighbours, {@code steps} times over. */
    public Mask dilated(int steps) {
        boolean[] before = pixels;
        for (int step = 0; step < steps; step++) {
            boolean[] after = new boolean[before.length];
            for (int y = 0; y < height; y++) {
                dilateRow(before, y, after);
            }
            before = after;
        }
        return new Mask(width, height, before);
    }

    @SuppressWarnings("ShortCircuitBoolean") // Without branches it runs several times as fast.
    private void dilateRow(boolean[] before, int y, boolean[] after) {
        int row = y * width;
        int above = Math.max(y - 1, 0) * width;
        int below = Math.min(y + 1, height - 1) * width;
        for (int x = 1; x < width - 1; x++) {
            after[row + x] =
                    before[row + x - 1] | before[row + x] | before[row + x + 1] | before[above + x] | before[below + x];
        }
        for (int x : new int[] {0, width - 1}) {
            int beside = Math.clamp(x == 0 ? 1 : x - 1, 0, width - 1);
            after[row + x] = before[row + beside] | before[row + x] | before[above + x] | before[below + x];
        }
    }

    /** Morphological erosion. The grid's border does not count as an edge. */
    public Mask eroded(int steps) {
        return inverted().dilated(steps).inverted();
    }

    /** Morphological closing, as if the grid went on empty. */
    public Mask closed(int steps) {
        int pad = steps + 1;
        Mask padded = of(width + 2 * pad, height + 2 * pad, (x, y) -> has(x - pad, y - pad));
        Mask outside = padded.fartherThan(steps);
        Mask closed = outside.fartherThan(steps);
        return of(width, height, (x, y) -> closed.has(x + pad, y + pad));
    }

    /** The inverse of a dilation, by a distance transform, whose cost does not grow with the steps. */
    private Mask fartherThan(int steps) {
        int[] distances = new int[pixels.length];
        for (int y = 0, at = 0; y < height; y++) {
            for (int x = 0; x < width; x++, at++) {
                distances[at] = pixels[at]
                        ? 0
                        : 1 + Math.min(x > 0 ? distances[at - 1] : steps, y > 0 ? distances[at - width] : steps);
            }
        }
        boolean[] far = new boolean[pixels.length];
        for (int y = height - 1, at = pixels.length - 1; y >= 0; y--) {
            for (int x = width - 1; x >= 0; x--, at--) {
                int onward = Math.min(
                        x < width - 1 ? distances[at + 1] : steps, y < height - 1 ? distances[at + width] : steps);
                distances[at] = Math.min(distances[at], 1 + onward);
                far[at] = distances[at] > steps;
            }
        }
        return new Mask(width, height, far);
    }

    /** The components that span more than {@code length} pixels, across or down. */
    public Mask componentsLongerThan(int length) {
        int[] parts = new int[pixels.length];
        int[] queue = new int[pixels.length];
        boolean[] kept = new boolean[pixels.length];
        for (int start = 0; start < pixels.length; start++) {
            int area = flood(start, 1, parts, queue);
            if (area > length) {
                var columns =
                        Arrays.stream(queue, 0, area).map(at -> at % width).summaryStatistics();
                var rows = Arrays.stream(queue, 0, area).map(at -> at / width).summaryStatistics();
                if (Math.max(columns.getMax() - columns.getMin(), rows.getMax() - rows.getMin()) >= length) {
                    Arrays.stream(queue, 0, area).forEach(at -> kept[at] = true);
                }
            }
        }
        return new Mask(width, height, kept);
    }

    public Mask largestComponent() {
        int[] parts = new int[pixels.length];
        int[] queue = new int[pixels.length];
        int largest = -1;
        int largestArea = 0;
        for (int start = 0; start < pixels.length; start++) {
            int area = flood(start, start + 1, parts, queue);
            if (area > largestArea) {
                largest = start + 1;
                largestArea = area;
            }
        }
        return labelled(parts, largest);
    }

    /** With every hole filled that does not reach the border. */
    public Mask filled() {
        Mask outside = inverted();
        int[] parts = new int[pixels.length];
        int[] queue = new int[pixels.length];
        for (int x = 0; x < width; x++) {
            outside.flood(x, 1, parts, queue);
            outside.flood(pixels.length - 1 - x, 1, parts, queue);
        }
        for (int y = 0; y < height; y++) {
            outside.flood(y * width, 1, parts, queue);
            outside.flood(y * width + width - 1, 1, parts, queue);
        }
        return labelled(parts, 0);
    }

    private Mask labelled(int[] parts, int label) {
        boolean[] chosen = new boolean[parts.length];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = parts[i] == label;
        }
        return new Mask(width, height, chosen);
    }

    /** Flood fill: labels the component that holds {@code start}, unless it has a label, and returns its area. */
    private int flood(int start, int label, int[] parts, int[] queue) {
        int end = claim(start, label, parts, queue, 0);
        for (int next = 0; next < end; next++) {
            int at = queue[next];
            int x = at % width;
            end = x > 0 ? claim(at - 1, label, parts, queue, end) : end;
            end = x < width - 1 ? claim(at + 1, label, parts, queue, end) : end;
            end = at >= width ? claim(at - width, label, parts, queue, end) : end;
            end = at + width < pixels.length ? claim(at + width, label, parts, queue, end) : end;
        }
        return end;
    }

    private int claim(int at, int label, int[] parts, int[] queue, int end) {
        if (!pixels[at] || parts[at] != 0) {
            return end;
        }
        parts[at] = label;
        queue[end] = at;
        return end + 1;
    }

    /** The smallest square around the pixels, of which there must be some. */
    SquareRegion bounds() {
        int left = width;
        int right = 0;
        int top = height;
        int bottom = 0;
        for (int i = 0; i < pixels.length; i++) {
            if (pixels[i]) {
                left = Math.min(left, i % width);
                right = Math.max(right, i % width + 1);
                top = Math.min(top, i / width);
                bottom = i / width + 1;
            }
        }
        int side = Math.max(right - left, bottom - top);
        return new SquareRegion((left + right - side) / 2.0, (top + bottom - side) / 2.0, side);
    }

    /** The fraction that the pixels fill of the smallest rectangle around them, at any angle. */
    double rectangularity() {
        int[] edge = IntStream.range(0, pixels.length)
                .filter(i -> pixels[i] && !(has(i % width - 1, i / width) && has(i % width + 1, i / width)))
                .toArray();
        double smallest = Double.MAX_VALUE;
        for (int degrees = 0; degrees < 90; degrees += 3) {
            smallest = Math.min(smallest, extent(edge, degrees) * extent(edge, degrees + 90));
        }
        return area() / smallest;
    }

    private double extent(int[] places, int degrees) {
        double cos = Math.cos(Math.toRadians(degrees));
        double sin = Math.sin(Math.toRadians(degrees));
        var along = Arrays.stream(places)
                .mapToDouble(i -> cos * (i % width) + sin * Math.floorDiv(i, width))
                .summaryStatistics();
        return along.getMax() - along.getMin() + 1;
    }

    /** The colours of a picture on the same grid, at these pixels. */
    int[] coloursOf(Picture picture) {
        int[] colours = new int[pixels.length];
        int count = 0;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                if (pixels[y * width + x]) {
                    colours[count++] = picture.colourAt(x, y);
                }
            }
        }
        return Arrays.copyOf(colours, count);
    }
}
