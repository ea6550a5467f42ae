package leafveil.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    private final Channel nowhere = new Channel() {
        @Override
        public void begin(ProtocolStep step, int stage) {}

        @Override
        public void send(byte[] message) {}

        @Override
        public void post(List<byte[]> messages) {}

        @Override
        public byte[] receive(int leastBytes, int mostBytes) {
            return new byte[leastBytes];
        }
    };

    @Test
    void smallMessagesDoNotRenewItButALargeOneEarnsItsTime() throws IOException {
        var deadline = new Deadline(Duration.ofMinutes(-1));
        Channel channel = deadline.on(nowhere);

        channel.receive(16);
        channel.send(new byte[16]);
        assertThat(deadline.hasPassed()).isTrue();

        channel.receive(10_000_000);
        assertThat(deadline.hasPassed()).isFalse();
        channel.receive(16);
        assertThat(deadline.hasPassed())
                .as("time saved is not kept for a silence")
                .isTrue();
    }
}
