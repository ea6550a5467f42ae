package leafveil.models.training.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest {
    @Test
    void aChangedByteIsCalledDamageAndNeverResumed(@TempDir Path folder) throws IOException {
        var checkpoint = new Checkpoint(folder.resolve("checkpoint"), 7, List.of(new float[] {1, 2, 3}));
        checkpoint.save(4);
        byte[] whole = Files.readAllBytes(checkpoint.file());
        assertThat(checkpoint.load()).isEqualTo(4);

        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 1;
            Files.write(checkpoint.file(), changed);

            assertThatIOException().isThrownBy(checkpoint::load).withMessageContaining("damaged");
        }
    }
}
