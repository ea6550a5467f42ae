package leafveil.protocol.api.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import leafveil.io.Sha256;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InviteTest {
    private final Endpoint endpoint = new Endpoint(
            Invite.address("[::1]:7443"), Sha256.of(), HexFormat.of().parseHex("00ff".repeat(8)));

    @TempDir
    Path folder;

    @Test
    void itSurvivesNotepadAndEmail() throws IOException {
        String text = written();
        for (String form : List.of(
                text,
                "\uFEFF" + text.replace("\n", "\r\n"),
                "Here it is:\n\n" + text.replace(" = ", "\u00A0=  ").indent(4) + "Regards")) {
            Endpoint read = Invite.read(Files.writeString(folder.resolve("copy"), form));

            assertThat(read.address()).isEqualTo(endpoint.address());
            assertThat(read.pin()).isEqualTo(endpoint.pin());
            assertThat(read.token()).isEqualTo(endpoint.token());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "invite = 1, invite = 2, newer format",
        ":7443, :99999, HOST:PORT",
        "00ff00ff, 00ff, token is cut short",
        "pin, nip, no line 'pin",
        "pin, token, more than one"
    })
    void aFaultIsNamedWithoutTheToken(String part, String fault, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("bad"), written().replace(part, fault));

        assertThatIOException()
                .isThrownBy(() -> Invite.read(file))
                .withMessageContaining(cause)
                .withMessageNotContaining("00ff");
    }

    private String written() throws IOException {
        Invite.write(endpoint, folder.resolve("invite"));
        return Files.readString(folder.resolve("invite"));
    }
}
