package leafveil.models.compiler;

/** How a float kernel slides along rows or along columns. A negative {@code after} leaves values unread. */
public record WindowAxis(int kernel, int stride, int dilation, int before, int after) {
    /** Padded so that there is one output for each {@code stride} inputs. */
    public static WindowAxis centred(int kernel, int stride, int dilation) {
        int span = dilation * (kernel - 1) + 1;
        int before = (span - 1) / 2;
        return new WindowAxis(kernel, stride, dilation, before, span - stride - before);
    }

    public int span() {
        return dilation * (kernel - 1) + 1;
    }

    public int outputs(int length) {
        return Math.floorDiv(before + length + after - span(), stride) + 1;
    }

    /** Where a tap lies for the first output. */
    public int offset(int tap) {
        return tap * dilation - before;
    }
}
