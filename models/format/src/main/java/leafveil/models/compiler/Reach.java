package leafveil.models.compiler;

import leafveil.models.plan.Axis;
import leafveil.models.plan.Padding;

/** Along one axis of a source, output {@code p} reads {@code side} values from {@code p * stride + first} on. */
record Reach(int length, int stride, int first, int side, int outputs) {
    static Reach identity(int length) {
        return new Reach(length, 1, 0, 1, length);
    }

    Reach then(Slide slide) {
        return new Reach(
                length,
                stride * slide.stride(),
                first - slide.before() * stride,
                side + (slide.span() - 1) * stride,
                slide.outputs(outputs));
    }

    /** Whether the outputs that a slide takes for zero would be zero if they were computed. */
    boolean vanishesInPaddingOf(Slide slide) {
        boolean readsPast = (slide.outputs(outputs) - 1) * slide.stride() - slide.before() + slide.span() > outputs;
        return (slide.before() == 0 || first + side <= stride) && (!readsPast || outputs * stride + first >= length);
    }

    Reach union(Reach other) {
        int start = Math.min(first, other.first);
        return new Reach(length, stride, start, Math.max(first + side, other.first + other.side) - start, outputs);
    }

    Axis axis(Padding padding) {
        // A circular window that covers the whole source may start anywhere, so it starts at the output's own place.
        boolean wraps = padding == Padding.CIRCULAR && side >= length;
        int kernel = wraps ? length : side;
        int before = wraps ? 0 : -first;
        int after = Math.max(0, (outputs - 1) * stride + kernel - before - length);
        return new Axis(length, kernel, stride, before, after, padding);
    }

    /** The tap of {@link #axis} that one of this reach's taps falls on. */
    int tapOn(Axis axis, int tap) {
        return Math.floorMod(tap + first + axis.padBefore(), axis.kernel());
    }
}
