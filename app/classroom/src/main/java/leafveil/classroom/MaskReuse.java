package leafveil.classroom;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import leafveil.images.Picture;
import leafveil.images.input.Pixels;
import leafveil.images.input.Resize;
import leafveil.inference.ServedModel;
import leafveil.inference.Shares;
import leafveil.inference.wire.Backend;
import leafveil.models.plan.Release;
import leafveil.models.plan.Shape;
import leafveil.models.weights.Model;

/** Two photos sent to a toy model, what the server received for each, and the difference that it can work out. */
public record MaskReuse(List<Picture> photos, List<Picture> received, Picture difference) {
    static final int SIDE = 96;

    private static final Shape INPUT = new Shape(3, SIDE, SIDE);

    /** With {@code reused}, both parties cheat themselves by spending a copy of one ticket for the second photo. */
    public static MaskReuse of(Picture first, Picture second, boolean reused) throws IOException {
        int[] ones = new int[INPUT.size()];
        Arrays.fill(ones, 1);
        Model toy = Toys.linear(INPUT, ones, 0);
        List<int[]> inputs = Stream.of(first, second)
                .map(photo -> new Pixels(Resize.AREA, false).of(photo, SIDE, SIDE))
                .toList();
        var recording = new Recording();
        try (var duet = new Duet(new ServedModel(toy, Release.LABEL), new CarelessStore(), recording)) {
            UUID id = UUID.randomUUID();
            var stored = new ByteArrayOutputStream();
            for (int[] input : inputs) {
                if (!reused || stored.size() == 0) {
                    stored.reset();
                    duet.client.prepare(Backend.GC, id).moveTo(new DataOutputStream(stored));
                }
                var copy = new DataInputStream(new ByteArrayInputStream(stored.toByteArray()));
                duet.client.spend(id, duet.client.readTicket(Backend.GC, copy), input);
            }
        }
        List<int[]> received = List.of(recording.received(0, toy.plan(), 0), recording.received(1, toy.plan(), 0));
        // Halved and lifted, so that no difference is mid-grey.
        int[] difference = Arrays.stream(Shares.minus(received.get(0), received.get(1)))
                .map(value -> (value + 256) >> 1)
                .toArray();
        return new MaskReuse(
                inputs.stream().map(MaskReuse::lowBytes).toList(),
                received.stream().map(MaskReuse::lowBytes).toList(),
                lowBytes(difference));
    }

    private static Picture lowBytes(int[] values) {
        return Drawings.ofColours(
                SIDE,
                i -> (values[i] & 0xFF) << 16
                        | (values[INPUT.area() + i] & 0xFF) << 8
                        | (values[2 * INPUT.area() + i] & 0xFF));
    }
}
