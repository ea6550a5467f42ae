package leafveil.desktop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import leafveil.common.Home;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.protocol.api.ticket.TicketStock;
import org.junit.jupiter.api.Test;

class FieldTest extends WindowFixture {
    @Override
    void beforeLaunch(Home home) throws IOException {
        Files.createDirectories(home.folder());
        Files.writeString(home.settings(), "version=1\nmetered=true\nmodel=tomato-small\n");
    }

    @Test
    void preparedDiagnosesShowTheirSizeSurviveARestartAndAreSpent() throws IOException {
        clickOn("#page-FIELD");
        awaitText("#field-size", "20 more take");
        awaitIdle();
        assertThat(TicketStock.bytesIn(home().tickets()))
                .as("on a metered link")
                .isZero();
        interact(() -> lookup("#field-count").<Integer>queryComboBox().setValue(5));
        String promised = textOf("#field-size").replaceAll(".*take ([\\d.]+) MB.*", "$1");
        clickOn("#field-prepare");
        awaitText("#field-ready", "5 diagnoses are prepared");
        assertThat(TicketStock.bytesIn(home().tickets()) / 1e6).isCloseTo(Double.parseDouble(promised), within(0.5));

        restart();
        awaitText("#prepared", "5 prepared");
        diagnose(DrawnLeaf.EARLY_BLIGHT);
        awaitText("#prepared", "4 prepared");
        assertThat(context.queue
                        .photos
                        .getFirst()
                        .diagnosis()
                        .orElseThrow()
                        .cost()
                        .prepared())
                .isTrue();

        clickOn("#page-FIELD").clickOn("#field-delete");
        awaitText("#prepared", "0 prepared");
        clickOn("#metered");
        awaitText("#prepared", "1 prepared");
    }

    @Test
    void preparingCanBeCancelled() {
        clickOn("#page-FIELD");
        awaitText("#field-size", "20 more take");
        interact(() -> lookup("#field-count").<Integer>queryComboBox().setValue(200));
        clickOn("#field-prepare").clickOn("#job-cancel");

        awaitText(".job-status", "Cancelled");
        awaitIdle();
        assertThat(context.dispatcher.status.offer.get().ticketsReady()).isLessThan(100);
    }
}
