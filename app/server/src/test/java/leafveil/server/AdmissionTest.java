package leafveil.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    @Test
    void whatDoesNotFitIsBusyUntilMemoryComesBack() throws IOException {
        var memory = new Admission(10 << 20, Duration.ZERO);
        try (Admission.Loan _ = memory.borrow(6 << 20);
                Admission.Loan _ = memory.borrow(4 << 20)) {
            assertThatIOException().isThrownBy(() -> memory.borrow(1)).withMessageContaining("busy");
        }
        try (Admission.Loan _ = memory.borrow(1L << 40)) {
            assertThat(memory.shareInUse()).isOne();
        }
        assertThat(memory.shareInUse()).isZero();
    }
}
