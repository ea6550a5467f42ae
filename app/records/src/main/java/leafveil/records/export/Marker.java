package leafveil.records.export;

import java.io.IOException;
import java.util.List;
import leafveil.records.pdf.PdfCanvas;

/** A symbol on a chart or a map: a regular polygon, so that shape tells series apart where colour cannot. */
record Marker(int colour, boolean filled, int corners, double turn) {
    private static final int ROUND = 20;

    /** From Okabe and Ito's colours for colour-blind eyes, without the green. */
    static final List<Marker> AILMENTS = List.of(
            new Marker(0xD55E00, true, 3, 0),
            new Marker(0x0072B2, true, 4, 0.125),
            new Marker(0xCC79A7, true, 4, 0),
            new Marker(0xE69F00, true, 3, 0.5),
            new Marker(0x56B4E9, true, 5, 0));

    static final Marker OTHER_AILMENT = new Marker(0x333333, true, ROUND, 0);
    static final Marker HEALTHY = new Marker(0x1E8A4C, false, ROUND, 0);
    static final Marker UNSURE = new Marker(0x8A918C, false, 4, 0.125);

    void draw(PdfCanvas canvas, float x, float y) throws IOException {
        double radius = (filled ? 3.1 : 2.4) + 4.5 / corners;
        float[] points = new float[2 * corners];
        for (int corner = 0; corner < corners; corner++) {
            double angle = Math.TAU * (turn + (double) corner / corners);
            points[2 * corner] = (float) (x + radius * Math.sin(angle));
            points[2 * corner + 1] = (float) (y - radius * Math.cos(angle));
        }
        canvas.polygon(filled ? colour : 0xFFFFFF, filled ? 0xFFFFFF : colour, filled ? 0.4f : 1, points);
    }
}
