package leafveil.records.photos;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Where a photo was taken, in degrees north and east (WGS 84). */
public record Place(double latitude, double longitude) {
    /** Along a meridian, on a sphere of the earth's mean radius. */
    public static final double METRES_PER_DEGREE = Math.toRadians(6_371_008.8);

    public Place {
        if (!exists(latitude, longitude)) {
            throw new IllegalArgumentException("no place has latitude " + latitude + " and longitude " + longitude);
        }
    }

    /** Degrees as an export writes them: to a tenth of a metre. */
    public static BigDecimal rounded(double degrees) {
        return BigDecimal.valueOf(degrees).setScale(6, RoundingMode.HALF_EVEN);
    }

    static boolean exists(double latitude, double longitude) {
        return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
    }

    /** On a flat map around this place, which is exact enough across a farm. */
    public double metresTo(Place other) {
        return Math.hypot(metresEastTo(other), metresNorthTo(other));
    }

    public double metresEastTo(Place other) {
        return Math.IEEEremainder(other.longitude - longitude, 360)
                * Math.cos(Math.toRadians(latitude))
                * METRES_PER_DEGREE;
    }

    public double metresNorthTo(Place other) {
        return (other.latitude - latitude) * METRES_PER_DEGREE;
    }
}
