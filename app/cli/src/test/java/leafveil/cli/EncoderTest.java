package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Path;
import leafveil.client.BackendChoice;
import leafveil.client.Classifier;
import leafveil.client.Home;
import leafveil.client.PrivateClassifier;
import leafveil.client.Route;
import leafveil.client.TicketStock;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.images.input.LeafGrid;
import leafveil.images.leaf.Inspection;
import leafveil.inference.cost.Scheme;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Listing;
import leafveil.models.encoder.EncoderPlan;
import leafveil.models.plan.Release;
import leafveil.models.weights.ClearModel;
import leafveil.models.zoo.Zoo;
import leafveil.server.EmbeddedServer;
import leafveil.server.Shelf;
import leafveil.server.ZooShelf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The shipped encoder, as users reach it. */
@Timeout(180)
class EncoderTest {
    @TempDir
    Path folder;

    @Test
    void aRealServerGivesScoresWithinTheToleranceAndNoMap() throws IOException {
        ClearModel model = Zoo.open(Zoo.ENCODER);
        int[] input =
                LeafGrid.of(Inspection.of(DrawnLeaf.EARLY_BLIGHT.draw(256)).leaf());

        try (var server = new EmbeddedServer(Shelf.of(model, Release.EXPLAIN), TicketStore.NONE);
                var classifier = new PrivateClassifier(
                        Route.remote(server.endpoint(), BackendChoice.AUTO),
                        "",
                        TicketStock.embedded(new Home(folder)))) {
            Classifier.Result result = classifier.classify(input);

            assertThat(EncoderPlan.gap(result.answer(), model.answer(input, Release.SCORES)))
                    .isLessThan(0.01);
            assertThat(result.answer().scores()).anyMatch(score -> score != 0);
            assertThat(result.answer().map()).isEmpty();
            assertThat(result.cost().backend()).isEqualTo(Scheme.CKKS);
            assertThatIOException().isThrownBy(classifier::prepare).withMessageContaining("nothing to prepare");
        }
    }

    @Test
    void itIsNotOnOfferWhereOnlyLabelsAreReleased() throws IOException {
        assertThat(new ZooShelf(Release.SCORES).listings()).map(Listing::name).contains(Zoo.ENCODER);
        assertThat(new ZooShelf(Release.LABEL).listings()).map(Listing::name).doesNotContain(Zoo.ENCODER);
    }
}
