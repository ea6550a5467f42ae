package leafveil.protocol.api.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import leafveil.io.AtomicFile;
import leafveil.io.Sha256;
import leafveil.io.TextFile;

/** The small text file that lets a client reach a server. It holds a secret. The format is in {@code docs/formats.md}. */
public final class Invite {
    private static final String VERSION = "1";
    private static final int TOKEN_BYTES = 16;
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([\\p{XDigit}:.]+)]|([\\w.-]{1,253})):(\\d{1,5})");

    private Invite() {}

    public static void write(Endpoint endpoint, Path file) throws IOException {
        HexFormat hex = HexFormat.of();
        String text = """
                # Open this file in Leafveil, under Server. Whoever holds it can use the account, so keep it private.
                leafveil-invite = %s
                address = %s
                pin = %s
                token = %s
                """.formatted(VERSION, endpoint, hex.formatHex(endpoint.pin()), hex.formatHex(endpoint.token()));
        AtomicFile.write(file, text.getBytes(UTF_8));
    }

    public static Endpoint read(Path file) throws IOException {
        try {
            return parse(TextFile.read(file));
        } catch (IllegalArgumentException e) {
            throw new IOException(file + " is not a usable invite: " + e.getMessage(), e);
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause, in words that never hold the token. */
    public static Endpoint parse(String text) {
        Map<String, String> fields = new HashMap<>();
        for (String line : text.lines().toList()) {
            String[] parts = line.replaceAll("(?U)\\s", "").split("=", 2);
            String name = parts[0].toLowerCase(Locale.ROOT);
            if (parts.length == 2
                    && !name.startsWith("#")
                    && !fields.computeIfAbsent(name, _ -> parts[1]).equals(parts[1])) {
                throw new IllegalArgumentException("it holds more than one invite");
            }
        }
        if (!field(fields, "leafveil-invite").equals(VERSION)) {
            throw new IllegalArgumentException("it is of a newer format; update Leafveil");
        }
        return new Endpoint(
                address(field(fields, "address")),
                bytes(fields, "pin", Sha256.BYTES),
                bytes(fields, "token", TOKEN_BYTES));
    }

    /** Reads {@code HOST:PORT}, with an IPv6 host in brackets. The name is looked up at each connection. */
    public static InetSocketAddress address(String text) {
        Matcher parts = ADDRESS.matcher(text);
        int port = parts.matches() ? Integer.parseInt(parts.group(3)) : 0;
        if (port < 1 || port > 0xFFFF) {
            throw new IllegalArgumentException("the address is not of the form HOST:PORT");
        }
        return InetSocketAddress.createUnresolved(Objects.requireNonNullElse(parts.group(1), parts.group(2)), port);
    }

    private static String field(Map<String, String> fields, String name) {
        String value = fields.get(name);
        if (value == null) {
            throw new IllegalArgumentException("it has no line '" + name + " = ...'");
        }
        return value;
    }

    private static byte[] bytes(Map<String, String> fields, String name, int count) {
        String digits = field(fields, name);
        if (digits.length() != 2 * count || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw new IllegalArgumentException("its " + name + " is cut short or garbled");
        }
        return HexFormat.of().parseHex(digits);
    }
}
