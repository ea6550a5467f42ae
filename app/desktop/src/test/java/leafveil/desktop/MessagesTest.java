package leafveil.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ResourceBundle;
import leafveil.desktop.kit.Messages;
import leafveil.desktop.work.Photo;
import leafveil.images.leaf.PhotoProblem;
import leafveil.protocol.api.error.ErrorCode;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private final ResourceBundle bundle = ResourceBundle.getBundle("leafveil.desktop.messages");

    @Test
    void everyProblemTroubleAndStateHasItsWords() {
        assertThat(PhotoProblem.values()).allMatch(problem -> bundle.containsKey("problem." + problem.name()));
        assertThat(ErrorCode.values()).allMatch(code -> bundle.containsKey("error." + code.name()));
        assertThat(Photo.State.Plain.values())
                .allMatch(state -> bundle.containsKey("state." + state.name() + ".detail"));
    }

    @Test
    void noTextLosesAnApostropheOrAnArgument() {
        for (String key : bundle.keySet()) {
            assertThat(bundle.getString(key).replace("''", "")).as(key).doesNotContain("'");
            assertThat(Messages.text(key, 2, 2, 2, 2, 2)).as(key).doesNotContain("{");
        }
    }
}
