package leafveil.models.weights;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import leafveil.io.Sha256;
import leafveil.models.spec.Plan;
import leafveil.models.spec.PlanCodec;
import org.junit.jupiter.params.provider.MethodSource;

/** Any file is a model or an IOException. The checksum is made to fit, so that the fuzzer gets past it. */
class ModelFuzzTest {
    private static final int HEADER_BYTES = 12 + Sha256.BYTES;

    static Stream<byte[]> bodies() throws IOException {
        try (InputStream in = ModelFuzzTest.class.getResourceAsStream("format-2.leafmodel")) {
            byte[] released = in.readAllBytes();
            byte[] current = ModelFile.encode(ModelFile.read(new ByteArrayInputStream(released), "seed"));
            return Stream.of(bodyOf(released), bodyOf(current));
        }
    }

    private static byte[] bodyOf(byte[] file) throws IOException {
        return new InflaterInputStream(new ByteArrayInputStream(file, HEADER_BYTES, file.length)).readAllBytes();
    }

    @MethodSource("bodies")
    @FuzzTest
    void aModelFile(byte @NotNull [] body) throws IOException {
        for (int version = 2; version <= PlanCodec.VERSION; version++) {
            var file = new ByteArrayOutputStream();
            file.write(ByteBuffer.allocate(HEADER_BYTES)
                    .put("LEAFVEIL".getBytes(UTF_8))
                    .putInt(version)
                    .put(Sha256.of(body))
                    .array());
            try (OutputStream rest = new DeflaterOutputStream(file)) {
                rest.write(body);
            }
            try {
                Plan plan = ModelFile.read(new ByteArrayInputStream(file.toByteArray()), "it")
                        .plan();
                assertThat(PlanCodec.decode(PlanCodec.encode(plan))).isEqualTo(plan);
            } catch (IOException refusal) {
                assertThat(refusal).hasMessageStartingWith("it is not a valid model");
            }
        }
    }
}
