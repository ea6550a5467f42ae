package leafveil.cli.measurement;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A link's rate, which is the same each way, and its round trip. */
record LinkSpeed(double megabits, double roundTripMillis) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?):(\\d{1,4}(?:\\.\\d+)?)");
    private static final double MIN_MEGABITS = 0.5;
    private static final double MAX_MILLIS = 1500;

    static LinkSpeed parse(String text) {
        Matcher parts = FORM.matcher(text);
        LinkSpeed link = parts.matches()
                ? new LinkSpeed(Double.parseDouble(parts.group(1)), Double.parseDouble(parts.group(2)))
                : null;
        if (link == null || link.megabits < MIN_MEGABITS || link.roundTripMillis > MAX_MILLIS) {
            throw new IllegalArgumentException(
                    "--link takes MBIT:RTT_MS, such as 5:60, from 0.5 Mbit/s and up to 1500 ms");
        }
        return link;
    }

    long nanosToSend(int bytes) {
        return (long) (bytes * Byte.SIZE * 1e3 / megabits);
    }

    long nanosOneWay() {
        return (long) (roundTripMillis * 1e6 / 2);
    }

    @Override
    public String toString() {
        var plain = new DecimalFormat("0.###", DecimalFormatSymbols.getInstance(Locale.ROOT));
        return plain.format(megabits) + " Mbit/s and " + plain.format(roundTripMillis) + " ms";
    }
}
