package leafveil.protocol.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.session.LinkProbe;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.delphi.DelphiRequest;
import leafveil.protocol.delphi.circuits.Backend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class PostingTest {
    private static final int BYTES = 1 << 20;
    private static final List<byte[]> MORE_THAN_SOCKETS_HOLD = Collections.nCopies(40, new byte[BYTES]);

    @Test
    void bothPartiesCanSpeakAtOnceAndALaterMessageStaysBehind() throws IOException {
        try (var parties = new Parties(PostingTest::speakAndListen)) {
            speakAndListen(parties.channel());
        }
    }

    @ParameterizedTest
    @CsvSource({"PROBE, 4", "PING, 9"})
    void aLinkIsMeasuredOnlySoOften(Request.Kind kind, int tooMany) throws IOException {
        try (var parties = new Parties(channel -> {
            var probe = new LinkProbe(channel);
            while (true) {
                if (Request.receive(channel).kind() == Request.Kind.PING) {
                    probe.answerPing();
                } else {
                    probe.answerProbe();
                }
            }
        })) {
            Channel channel = parties.channel();
            assertThatIOException().isThrownBy(() -> {
                for (int probe = 0; probe < tooMany; probe++) {
                    new DelphiRequest(kind, Backend.GC).send(channel);
                    if (kind == Request.Kind.PROBE) {
                        channel.receive(1, BYTES);
                    }
                }
            });
            assertThat(parties.serverFailure.join()).hasMessageContaining("too many");
        }
    }

    private static void speakAndListen(Channel channel) throws IOException {
        channel.post(MORE_THAN_SOCKETS_HOLD);
        for (byte[] expected : MORE_THAN_SOCKETS_HOLD) {
            assertThat(channel.receive(BYTES)).isEqualTo(expected);
        }
        channel.send(new byte[] {7});
        assertThat(channel.receive(1)).containsExactly(7);
    }
}
