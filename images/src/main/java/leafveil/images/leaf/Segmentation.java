package leafveil.images.leaf;

import leafveil.images.Picture;
import leafveil.images.Rgb;

/**
 * The largest object on a plain surface, found on a small copy of a picture.
 *
 * @param field where the surface was looked for: the whole picture, or a sheet that lies in it
 * @param foreground all in the field that is not the surface
 * @param object the largest part of that, with its holes filled
 */
record Segmentation(BackgroundModel background, Mask field, Mask rim, Mask foreground, Mask object) {
    private static final int RIM_WIDTH = 3;
    private static final int BAY_RADIUS = 10;
    private static final int SHEET_MARGIN = 2;
    private static final double SHEET_LEAST_FRACTION = 0.03;
    private static final double SHEET_PLAIN_FRACTION = 0.7;
    private static final double SHEET_MOST_COVERED = 0.4;

    /** No leaf fills this much of a rectangle, so such a thing may be a sheet whatever its colour. */
    private static final double RECTANGLE_FILL = 0.9;

    private static final double RECTANGLE_PLAIN_FRACTION = 0.5;

    static Segmentation in(Picture picture) {
        int width = picture.width();
        int height = picture.height();
        Segmentation segmentation = in(picture, Mask.of(width, height, (_, _) -> true));
        Mask sheet = segmentation.object.eroded(SHEET_MARGIN);
        if (sheet.area() < SHEET_LEAST_FRACTION * width * height) {
            return segmentation;
        }
        // The object may be a sheet of paper, or a plate, with the leaf on it.
        int[] edge = rimOf(sheet).coloursOf(picture);
        BackgroundModel inner = BackgroundModel.among(edge);
        double plain = (double) inner.within(edge).length / edge.length;
        if ((plain > SHEET_PLAIN_FRACTION && couldBeSheet(inner.colour()))
                || (plain > RECTANGLE_PLAIN_FRACTION && segmentation.object.rectangularity() > RECTANGLE_FILL)) {
            Segmentation onSheet = in(picture, sheet);
            if (onSheet.object.area() > SHEET_LEAST_FRACTION * sheet.area()
                    && onSheet.rimCovered() < SHEET_MOST_COVERED
                    && LeafColours.isLeafy(Rgb.mean(onSheet.object.coloursOf(picture)))) {
                return onSheet;
            }
        }
        return segmentation;
    }

    /** Not the grey-green of a pale leaf, nor the brown of a dead one. */
    private static boolean couldBeSheet(int colour) {
        boolean greenish = Rgb.green(colour) > Math.max(Rgb.red(colour), Rgb.blue(colour));
        return Rgb.luma(colour) > 190 || !(greenish || LeafColours.isLeafy(colour));
    }

    /** The object in a {@code crop} of the picture's {@code bounds}, less its outermost pixels, which are part surface. */
    Mask refined(Picture picture, SquareRegion bounds, Picture crop) {
        Mask near = object.dilated(2).and(field);
        double step = bounds.side() / crop.width();
        Mask allowed = Mask.of(crop.width(), crop.height(), (x, y) -> {
            int column = (int) Math.floor(bounds.left() + (x + 0.5) * step);
            int row = (int) Math.floor(bounds.top() + (y + 0.5) * step);
            return near.has(column, row);
        });
        Mask fine = foreground(crop, background.against(object.coloursOf(picture)), allowed);
        // A vivid red has no leaf's hue, so no gap needs closing; and any of it left in would read as dead leaf.
        return LeafColours.isRed(background.colour())
                ? fine.largestComponent().filled().eroded(2)
                : solid(fine).eroded(1);
    }

    private static Segmentation in(Picture picture, Mask field) {
        Mask rim = rimOf(field);
        BackgroundModel background = BackgroundModel.among(rim.coloursOf(picture));
        Mask foreground = foreground(picture, background, field);
        return new Segmentation(background, field, rim, foreground, solid(foreground));
    }

    private static Mask foreground(Picture picture, BackgroundModel background, Mask field) {
        Mask byHue = background.foreground(picture).and(field).eroded(1).dilated(1);
        if (!LeafColours.isLeafy(background.colour())) {
            return byHue;
        }
        // On wood or card, dead leaf has the surface's hue. It differs from a shadow by lying in a bay of the leaf.
        Mask bays = byHue.dilated(BAY_RADIUS).eroded(BAY_RADIUS + 1);
        return byHue.or(bays.and(background.darker(picture)).and(field));
    }

    /** Closing narrow gaps first keeps the lesions at the edge that have the surface's hue. */
    private static Mask solid(Mask foreground) {
        return foreground.largestComponent().dilated(2).filled().eroded(2);
    }

    private static Mask rimOf(Mask field) {
        Mask inner = field.eroded(RIM_WIDTH);
        return Mask.of(field.width(), field.height(), (x, y) -> {
            int toBorder = Math.min(Math.min(x, field.width() - 1 - x), Math.min(y, field.height() - 1 - y));
            return field.has(x, y) && (toBorder < RIM_WIDTH || !inner.has(x, y));
        });
    }

    /** The fraction of the rim that is not the surface. */
    double rimCovered() {
        return (double) rim.and(foreground).area() / rim.area();
    }

    /** The area of other objects, against this one's. */
    double clutter() {
        return (double) foreground.and(object.inverted()).area() / object.area();
    }
}
