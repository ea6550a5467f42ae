package leafveil.classroom;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import leafveil.client.Classifier;
import leafveil.client.Diagnosis;
import leafveil.images.Picture;
import leafveil.inference.ServedModel;
import leafveil.inference.cost.Scheme;
import leafveil.inference.cost.Spent;
import leafveil.inference.encoder.EncoderClient;
import leafveil.inference.encoder.EncoderCost;
import leafveil.inference.encoder.ServedEncoder;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Backend;
import leafveil.models.plan.Release;
import leafveil.models.weights.encoder.Encoder;
import leafveil.models.zoo.Zoo;

/** One leaf by each road, with what each cost. */
public final class Roads {
    /** One road. */
    public record Trip(Scheme scheme, String model, Diagnosis diagnosis, Spent spent) {}

    private Roads() {}

    /** Empty for a photo that is turned away. */
    public static List<Trip> of(Picture photo) throws IOException {
        var served = new ServedModel(Zoo.load(Zoo.TOMATO), Release.SCORES);
        List<Diagnosis> diagnoses = new ArrayList<>();
        try (var duet = new Duet(served, TicketStore.NONE, _ -> {})) {
            for (Backend backend : Backend.values()) {
                Outing outing = input -> new Classifier.Result(
                        served.profile(), duet.client.classify(backend, input), duet.cost(backend));
                // The first runs mostly measure Java warming up.
                for (int run = 0; run < 2; run++) {
                    outing.diagnose(served.profile(), photo);
                }
                diagnoses.add(outing.diagnose(served.profile(), photo));
            }
        }
        try (var server = new LocalServer(
                new ServedEncoder((Encoder) Zoo.open(Zoo.ENCODER), Release.SCORES), TicketStore.NONE, _ -> {})) {
            var client = new EncoderClient(server.meter);
            Outing outing = input -> new Classifier.Result(
                    client.plan(), client.classify(input), EncoderCost.of(server.meter.takeLedger(), client.plan()));
            diagnoses.add(outing.diagnose(client.plan(), photo));
        }
        return diagnoses.stream()
                .flatMap(diagnosis -> Stream.ofNullable(diagnosis.cost())
                        .map(cost -> new Trip(
                                cost.backend(),
                                Objects.requireNonNull(diagnosis.model()).name(),
                                diagnosis,
                                cost.total())))
                .toList();
    }
}
