package leafveil.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MemoryPoolTest {
    private final MemoryPool memory = new MemoryPool(90, Duration.ZERO);

    @Test
    void anAccountThatTakesAllItCanLeavesRoomForOthers() throws IOException {
        List<MemoryPool.Lease> loans = new ArrayList<>();
        List<Integer> taken = new ArrayList<>();
        for (String account : List.of("first", "second", "third")) {
            assertThatIOException()
                    .isThrownBy(() -> {
                        while (true) {
                            loans.add(memory.acquire(account, 1));
                        }
                    })
                    .withMessageContaining("busy");
            taken.add(loans.size());
        }

        assertThat(taken).containsExactly(60, 80, 86);
        assertThat(memory.hasRoomFor(4)).isTrue();
        assertThat(memory.hasRoomFor(5)).isFalse();
        loans.forEach(MemoryPool.Lease::close);
        assertThat(memory.fractionInUse()).isZero();
    }

    @Test
    void theLargestRequestsRunOneAtATimeAndSmallOnesBesideThem() throws IOException {
        try (MemoryPool.Lease _ = memory.acquire("first", 1L << 40);
                MemoryPool.Lease _ = memory.acquire("third", 20)) {
            assertThatIOException().isThrownBy(() -> memory.acquire("second", 1L << 40));
        }
    }

    @Test
    @Timeout(60)
    void oneThatWaitsHoldsUpNoOtherAndRunsOnceThereIsRoom() throws Exception {
        var retrying = new MemoryPool(90, Duration.ofMinutes(5));
        MemoryPool.Lease stalled = retrying.acquire("first", 60);
        var waiting = new FutureTask<>(() -> retrying.acquire("first", 60));
        Thread thread = Thread.ofPlatform().daemon().start(waiting);
        while (thread.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }

        retrying.acquire("second", 10).close();
        assertThat(waiting).isNotDone();
        stalled.close();
        waiting.get().close();
    }
}
