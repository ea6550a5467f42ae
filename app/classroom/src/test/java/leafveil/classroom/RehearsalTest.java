package leafveil.classroom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import leafveil.images.Picture;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.inference.cost.Cost;
import leafveil.models.plan.Release;
import leafveil.models.plan.Stage;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class RehearsalTest {
    @Test
    void theSharesOfTheRunAddUpToTheClearModelsTensors() throws IOException {
        Model model = Zoo.load("tomato-small");
        int[] input = new Random(1).ints(model.plan().input().size(), 0, 256).toArray();
        var rehearsal = new Rehearsal(model);

        assertThat(rehearsal.run(input).answer()).isEqualTo(model.answer(input, Release.EXPLAIN));

        List<int[]> tensors = new ArrayList<>(List.of(input));
        for (int index = 0; index < model.plan().stages().size(); index++) {
            Stage stage = model.plan().stages().get(index);
            assertThat(rehearsal.tensor(index)).isEqualTo(tensors.getLast());
            tensors.add(stage.activation().apply(model.weights(index).apply(stage, tensors)));
        }
    }

    @Test
    void theMomentsHoldAllTheTrafficOfflineFirstAndTheCompanyNeverALeaf() throws IOException {
        Rehearsal.Show show = Rehearsal.of("tomato-small", DrawnLeaf.HEALTHY.draw(256));

        Cost cost = show.diagnosis().cost();
        assertThat(show.moments().stream()
                        .mapToLong(moment -> moment.up().bytes() + moment.down().bytes())
                        .sum())
                .as("all but two requests")
                .isCloseTo(cost.setUp().bytes() + cost.total().bytes(), within(100L));
        assertThat(show.moments()).map(Moment::online).isSorted().contains(true, false);
        assertThat(show.moments())
                .flatMap(moment -> moment.holdings().company())
                .map(Moment.Exhibit::kind)
                .containsOnly(Moment.Kind.SUM_SHARE, Moment.Kind.SHARE, Moment.Kind.MASKED);
    }

    @Test
    void aPhotoThatIsTurnedAwayCausesNoMessage() throws IOException {
        assertThat(Rehearsal.of("tomato-small", Picture.paint(200, 200, (_, _) -> 0x808080))
                        .moments())
                .isEmpty();
    }
}
