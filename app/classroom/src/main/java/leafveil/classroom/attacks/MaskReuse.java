package leafveil.classroom.attacks;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import leafveil.classroom.session.InProcessSession;
import leafveil.classroom.session.ReplayableTicketStore;
import leafveil.classroom.session.TensorImages;
import leafveil.classroom.session.ToyModels;
import leafveil.classroom.trace.Transcript;
import leafveil.images.Picture;
import leafveil.images.input.Pixels;
import leafveil.images.input.Resize;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;
import leafveil.protocol.delphi.Shares;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.server.DelphiServerProtocol;

/**
 * Two photos sent to a toy model, what the server received for each, and the difference that it can work out.
 *
 * @param leaked the fraction of that difference that equals the photos' own
 */
public record MaskReuse(List<Picture> photos, List<Picture> received, Picture difference, double leaked) {
    static final int SIDE = 96;

    private static final Shape INPUT = new Shape(3, SIDE, SIDE);

    /** With {@code reused}, the second photo spends a copy of the first one's ticket, which no real party may do. */
    public static MaskReuse of(Picture first, Picture second, boolean reused) throws IOException {
        int[] ones = new int[INPUT.size()];
        Arrays.fill(ones, 1);
        Model toy = ToyModels.linear(INPUT, ones, 0);
        List<int[]> inputs = Stream.of(first, second)
                .map(photo -> new Pixels(Resize.AREA, false).of(photo, SIDE, SIDE))
                .toList();
        var transcript = new Transcript();
        try (var session = new InProcessSession(
                new DelphiServerProtocol(toy, OutputPolicy.LABEL), new ReplayableTicketStore(), transcript)) {
            UUID id = UUID.randomUUID();
            var stored = new ByteArrayOutputStream();
            for (int[] input : inputs) {
                if (!reused || stored.size() == 0) {
                    stored.reset();
                    session.client.prepare(Backend.GC, id).moveTo(new DataOutputStream(stored));
                }
                var copy = new DataInputStream(new ByteArrayInputStream(stored.toByteArray()));
                session.client.spend(id, session.client.readTicket(Backend.GC, copy), input);
            }
        }
        List<int[]> received = List.of(transcript.received(0, toy.plan(), 0), transcript.received(1, toy.plan(), 0));
        int[] truth = Shares.minus(inputs.get(0), inputs.get(1));
        int[] seen = Shares.minus(received.get(0), received.get(1));
        int ring = (1 << toy.plan().shareBits(0)) - 1;
        long equal = Arrays.stream(Shares.minus(seen, truth))
                .filter(error -> (error & ring) == 0)
                .count();
        // Halves and offsets the difference, so that zero is mid-grey.
        int[] difference = Arrays.stream(seen).map(value -> (value + 256) >> 1).toArray();
        return new MaskReuse(
                inputs.stream().map(MaskReuse::lowBytes).toList(),
                received.stream().map(MaskReuse::lowBytes).toList(),
                lowBytes(difference),
                (double) equal / truth.length);
    }

    private static Picture lowBytes(int[] values) {
        return TensorImages.ofPlanes(values, SIDE);
    }
}
