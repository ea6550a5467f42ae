package leafveil.desktop.classroom;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.DoubleStream;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.Shape;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import leafveil.classroom.drawing.Colour;
import leafveil.classroom.drawing.Element;
import leafveil.classroom.drawing.Point;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Symbol;
import leafveil.classroom.drawing.Type;
import leafveil.desktop.kit.FxImages;
import leafveil.images.Picture;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignD;
import org.kordamp.ikonli.materialdesign2.MaterialDesignE;
import org.kordamp.ikonli.materialdesign2.MaterialDesignK;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;
import org.kordamp.ikonli.materialdesign2.MaterialDesignT;

/** A drawing's elements as JavaFX nodes. Their inks are looked up in the stylesheet, so they follow the theme. */
final class ElementNodes {
    private final Map<Picture, Image> images = new WeakHashMap<>();

    Node of(Element element) {
        return switch (element) {
            case Element.Box(Rect bounds, double radius, Colour fill, Colour outline) -> {
                var box = new Rectangle(bounds.left(), bounds.top(), bounds.width(), bounds.height());
                box.setArcWidth(2 * radius);
                box.setArcHeight(2 * radius);
                yield painted(box, fill, outline, 2);
            }
            case Element.Line(List<Point> points, Colour colour, double width) -> {
                var line = new Polyline(coordinates(points));
                line.setStrokeLineJoin(StrokeLineJoin.ROUND);
                line.setStrokeLineCap(StrokeLineCap.ROUND);
                yield painted(line, Colour.Ink.NONE, colour, width);
            }
            case Element.Area(List<Point> corners, Colour fill, Colour outline) ->
                painted(new Polygon(coordinates(corners)), fill, outline, 3);
            case Element.Image(Rect bounds, Picture picture) -> {
                var view = new ImageView(images.computeIfAbsent(picture, FxImages::of));
                view.setFitWidth(bounds.width());
                view.setFitHeight(bounds.height());
                view.relocate(bounds.left(), bounds.top());
                yield view;
            }
            case Element.Words words -> textOf(words);
            case Element.Icon icon -> iconOf(icon);
        };
    }

    private static Node textOf(Element.Words words) {
        var text = new Text(words.text());
        text.setWrappingWidth(words.width());
        text.setTextOrigin(VPos.CENTER);
        text.setTextAlignment(
                switch (words.anchor()) {
                    case LEFT -> TextAlignment.LEFT;
                    case CENTRE -> TextAlignment.CENTER;
                    case RIGHT -> TextAlignment.RIGHT;
                });
        text.setX(words.at().x()
                - switch (words.anchor()) {
                    case LEFT -> 0;
                    case CENTRE -> words.width() / 2;
                    case RIGHT -> words.width();
                });
        text.setY(words.at().y());
        Type type = words.type();
        text.setStyle("-fx-fill: " + css(words.colour()) + "; -fx-font-size: " + type.size + "px;"
                + (type.bold ? "-fx-font-weight: bold;" : "")
                + (type.monospaced ? "-fx-font-family: monospace;" : ""));
        return text;
    }

    private static Node iconOf(Element.Icon icon) {
        var glyph = new FontIcon(ikonOf(icon.symbol()));
        // The window's rules would set its size and colour.
        glyph.getStyleClass().clear();
        glyph.setIconSize((int) icon.size());
        glyph.setStyle(glyph.getStyle() + "-fx-fill: " + css(icon.colour()) + ";");
        glyph.setTextOrigin(VPos.CENTER);
        glyph.setX(icon.at().x() - icon.size() / 2);
        glyph.setY(icon.at().y());
        return glyph;
    }

    private static Ikon ikonOf(Symbol symbol) {
        return switch (symbol) {
            case FARMER -> MaterialDesignA.ACCOUNT_COWBOY_HAT;
            case COMPANY -> MaterialDesignD.DOMAIN;
            case LOCK -> MaterialDesignL.LOCK;
            case KEY -> MaterialDesignK.KEY_VARIANT;
            case TABLE -> MaterialDesignT.TABLE_LOCK;
            case DICE -> MaterialDesignD.DICE_5;
            case RIGHT -> MaterialDesignC.CHECK_CIRCLE;
            case WRONG -> MaterialDesignC.CLOSE_CIRCLE;
            case EYE -> MaterialDesignE.EYE;
            case SHIELD -> MaterialDesignS.SHIELD_CHECK;
        };
    }

    private static Node painted(Shape shape, Colour fill, Colour outline, double width) {
        shape.setStyle("-fx-fill: " + css(fill) + "; -fx-stroke: " + css(outline) + ";");
        shape.setStrokeWidth(width);
        return shape;
    }

    private static String css(Colour colour) {
        return switch (colour) {
            case Colour.Ink ink -> "-ink-" + ink.name().toLowerCase(Locale.ROOT).replace('_', '-');
            case Colour.Fixed(int rgb) -> "#" + HexFormat.of().toHexDigits(rgb).substring(2);
        };
    }

    private static double[] coordinates(List<Point> points) {
        return points.stream()
                .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y()))
                .toArray();
    }
}
