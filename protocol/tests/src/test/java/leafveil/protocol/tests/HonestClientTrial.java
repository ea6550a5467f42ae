package leafveil.protocol.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.Model;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.client.DelphiClient;
import org.junit.jupiter.api.Test;

/** No honest client fails a check. It takes minutes, so it runs only when it is named; see docs/testing.md. */
class HonestClientTrial {
    private static final int NETWORKS = 200;
    private static final int RUNS_EACH = 50;

    @Test
    void tenThousandRunsOnRandomNetworksRaiseNoAlarm() throws IOException {
        for (int seed = 0; seed < NETWORKS; seed++) {
            var random = new Random(seed);
            Model model = RandomModels.of(random);
            OutputPolicy policy = List.of(OutputPolicy.values()).get(seed % OutputPolicy.values().length);
            try (var parties = Parties.serving(model, policy)) {
                var client = new DelphiClient(parties.channel(), seed % 3 == 0 ? -1 : Long.MAX_VALUE);
                for (int run = 0; run < RUNS_EACH; run++) {
                    int[] input = RandomModels.input(model, random);

                    assertThat(client.classify(Backend.GC, input))
                            .as("network %d", seed)
                            .isEqualTo(model.answer(input, policy));
                }
            }
        }
    }
}
