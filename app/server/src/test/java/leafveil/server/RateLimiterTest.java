package leafveil.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import leafveil.protocol.api.error.ServerException;
import org.junit.jupiter.api.Test;

class RateLimiterTest {
    private long now;
    private final RateLimiter probes = new RateLimiter(5, Duration.ofNanos(10), () -> now);

    @Test
    void anAccountGetsItsBurstAndThenWhatTimeAndCountedRequestsEarn() {
        assertThat(granted("first")).isEqualTo(5);
        now += 25;
        assertThat(granted("first")).isEqualTo(2);
        probes.earn("first");
        assertThat(granted("first")).isEqualTo(3);
        assertThat(granted("second")).isEqualTo(5);
        now += 1000;
        assertThat(granted("first")).isEqualTo(5);
    }

    private int granted(String account) {
        for (int count = 0; ; count++) {
            try {
                probes.take(account);
            } catch (ServerException _) {
                return count;
            }
        }
    }
}
