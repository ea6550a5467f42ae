package leafveil.desktop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.time.LocalDate;
import javafx.scene.chart.LineChart;
import javafx.scene.layout.Region;
import leafveil.common.Home;
import org.junit.jupiter.api.Test;

class FieldsPageTest extends WindowFixture {
    @Override
    void beforeLaunch(Home home) throws IOException {
        SavedVisits.saveIn(home);
    }

    @Test
    void aFieldShowsItsSharesTrendAndMapAndLeadsToThePhotos() {
        clickOn("#page-FIELDS");
        awaitText("#field-tally", "13 plants: 7 sick, 3 healthy");

        // Wilson's interval for 7 of 10 is 0.397 to 0.892.
        assertThat(textOf("#incidence")).contains("Late blight", "70%", "7 of 10", "40% to 89%", "25%", "Up from 10%");
        assertThat(lookup("#trend")
                        .<LineChart<Number, Number>>query()
                        .getData()
                        .getFirst()
                        .getData())
                .map(point -> point.getYValue().doubleValue())
                .containsExactly(0.1, 0.7);
        awaitText("#map-scale", " m");
        double bar = lookup(".scale-bar").<Region>query().getWidth();
        double sick = lookup("#places .ailment-0").query().getLayoutBounds().getWidth();
        // Seven plants in a row span 60 m, and a dot is 11 pixels wide.
        assertThat((sick - 11) / bar * Double.parseDouble(textOf("#map-scale").replace(" m", "")))
                .isCloseTo(60, within(2.0));

        interact(() -> lookup("#fields-visit").<LocalDate>queryComboBox().setValue(SavedVisits.FIRST));
        assertThat(textOf("#incidence")).contains("1 of 10", "First visit");
        clickOn("South");
        assertThat(textOf(".page")).contains("No ailment was found", "after a second visit");

        clickOn("North").clickOn("#incidence .ailment");
        awaitText("#history-count", "7 photos");
    }
}
