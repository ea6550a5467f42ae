package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import leafveil.common.Home;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.images.input.LeafGrid;
import leafveil.images.leaf.Inspection;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.ClearModel;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.Inference;
import leafveil.protocol.api.cost.Scheme;
import leafveil.protocol.api.session.ModelListing;
import leafveil.protocol.api.ticket.TicketStock;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.delphi.client.BackendChoice;
import leafveil.sdk.inference.PrivateClassifier;
import leafveil.sdk.inference.Route;
import leafveil.server.EmbeddedServer;
import leafveil.server.ModelRegistry;
import leafveil.server.ZooRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The shipped encoder, as users reach it. */
@Timeout(180)
class ShippedEncoderTest {
    @TempDir
    Path folder;

    @Test
    void aRealServerGivesScoresWithinTheToleranceAndNoMap() throws IOException {
        ClearModel model = Zoo.open(Zoo.ENCODER);
        int[] input =
                LeafGrid.of(Inspection.of(DrawnLeaf.EARLY_BLIGHT.draw(256)).leaf());

        try (var server = new EmbeddedServer(ModelRegistry.of(model, OutputPolicy.EXPLAIN), TicketStore.NONE);
                var classifier = new PrivateClassifier(
                        Route.remote(server.endpoint(), BackendChoice.AUTO),
                        "",
                        TicketStock.embedded(new Home(folder).tickets()))) {
            Inference result = classifier.classify(input);

            assertThat(result.spec().error(result.output(), model.answer(input, OutputPolicy.SCORES)))
                    .isLessThan(0.01);
            assertThat(result.output().scores()).anyMatch(score -> score != 0);
            assertThat(result.output().map()).isEmpty();
            assertThat(result.cost().scheme()).isEqualTo(Scheme.CKKS);
            Run.assertFailureOf(classifier::prepare).contains("nothing to prepare");
        }
    }

    @Test
    void itIsNotOnOfferWhereOnlyLabelsAreReleased() throws IOException {
        assertThat(new ZooRegistry(OutputPolicy.SCORES).listings())
                .map(ModelListing::name)
                .contains(Zoo.ENCODER);
        assertThat(new ZooRegistry(OutputPolicy.LABEL).listings())
                .map(ModelListing::name)
                .doesNotContain(Zoo.ENCODER);
    }
}
